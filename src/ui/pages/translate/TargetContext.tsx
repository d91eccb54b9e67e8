import { memo, type ReactElement } from 'react';
import { textOf } from '../../../inspector/inspection';
import type { Scene } from '../../../inspector/scene';
import { Button } from '../../components/Button';
import { TextField } from '../../components/TextField';
import type { Focus, Row } from './inspect';

interface Props {
  rows: Row[];
  focus: Focus;
  /** How many sentences of context the model is given, where there are that many. */
  contextSize: number;
  edits: Scene['targetContext'];
  onChange: (changes: Scene) => void;
}

/** The translations of the chosen sentence's context: the model's own, until the user changes them. */
export const TargetContext = memo(function TargetContext(props: Props): ReactElement | null {
  const { rows, focus, contextSize, edits = [], onChange } = props;
  const { index, second, sentence } = focus;
  const size = Math.min(rows[index].position, contextSize);
  if (size === 0) return null;
  const context = rows.slice(index - size, index);
  // The sentence is pinned, or an edit could move the focus and take its own field away.
  const change = (targetContext: typeof edits): void =>
    onChange({ targetContext, chosen: { sentence: index, second } });
  const editOf = (source: string): string | undefined => edits.find((edit) => edit.source === source)?.target;

  return (
    <div className="field target-context" role="group" aria-label="Translation of the context">
      <span className="field-label">Translation of the context</span>
      {context.map(({ source, inspected }, at) => {
        const read = textOf(sentence.targetContext.at(at - size) ?? inspected[Number(second)].target);
        return (
          <TextField
            key={at}
            label={`Translation of sentence ${index - size + at + 1}`}
            hideLabel
            rows={1}
            placeholder={read}
            value={editOf(source) ?? read}
            onChange={(target) =>
              change([
                ...edits.filter((edit) => edit.source !== source),
                { source, target: target.replaceAll('\n', '') },
              ])
            }
          />
        );
      })}
      {context.some(({ source }) => editOf(source) !== undefined) ? (
        <div>
          <Button size="small" onPress={() => change([])}>
            Use the model’s own
          </Button>
        </div>
      ) : (
        <span className="field-description">The model’s own. Edit it to steer the model.</span>
      )}
    </div>
  );
});
