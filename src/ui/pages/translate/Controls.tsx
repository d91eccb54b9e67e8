import type { ReactElement } from 'react';
import { range } from '../../../base/collections';
import { readsTargetContext, schemeName } from '../../../corpus/scheme';
import { textOf } from '../../../study/inspection';
import { findReadyMade } from '../../../study/ready-made/catalogue';
import type { ModelRecord } from '../../../study/records';
import { MAX_CONTEXT_SIZE, type Scene } from '../../../study/scene';
import { DEFAULT_BEAM, MAX_BEAM } from '../../../study/settings';
import { typedDocuments } from '../../../text/typed-documents';
import { SyntheticBadge } from '../../components/Badge';
import { Button } from '../../components/Button';
import { Card } from '../../components/Card';
import { Checkbox } from '../../components/Checkbox';
import { Disclosure } from '../../components/Disclosure';
import { NumberField } from '../../components/NumberField';
import { RadioGroup } from '../../components/RadioGroup';
import { Select, type Option } from '../../components/Select';
import { TextField } from '../../components/TextField';
import { formatDate } from '../../format';
import { useLibrary } from '../../stores/library';
import { contextSizeOf, type Focus, type Row } from './inspect';
import type { SceneModels } from './scene-models';

const NONE = 'none';

interface Props extends SceneModels {
  model: ModelRecord;
  scene: Scene;
  onChange: (scene: Scene) => void;
  text: string;
  rows: Row[];
  focus?: Focus;
}

function optionOf({ id, name, scheme, languages, createdAt }: ModelRecord): Option<string> {
  const pair = languages && `${languages.source}→${languages.target}`;
  return {
    id,
    label: name,
    description: [pair, schemeName(scheme), formatDate(createdAt)].filter(Boolean).join(' · '),
  };
}

/** The translations of the chosen sentence's context: the model's own, until the user changes them. */
function TargetContext({ scene, onChange, rows, focus }: Props & { focus: Focus }): ReactElement | null {
  const { index, second, sentence, model } = focus;
  const size = Math.min(rows[index].position, contextSizeOf(scene, model));
  if (size === 0 || !readsTargetContext(model.scheme)) return null;
  const edits = scene.targetContext ?? [];
  const context = rows.slice(index - size, index);
  // The sentence is pinned, or an edit could move the focus and take its own field away.
  const change = (targetContext: typeof edits): void =>
    onChange({ ...scene, targetContext, chosen: scene.chosen ?? { sentence: index, second } });
  const editOf = (source: string): string | undefined => edits.find((edit) => edit.source === source)?.target;

  return (
    <div className="field target-context" role="group" aria-label="Target context">
      <span className="field-label">Target context</span>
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
        <span className="field-description">The model’s own. Change a word to mislead it.</span>
      )}
    </div>
  );
}

export function Controls(props: Props): ReactElement {
  const { scene, onChange, usable, model, second, text, rows, focus } = props;
  const corpus = useLibrary(({ corpora }) => corpora.find(({ id }) => id === model.corpusId));
  const synthetic = (corpus ?? findReadyMade(model.id))?.synthetic;
  const change = (changes: Scene): void => onChange({ ...scene, ...changes });
  const reader = [model, second].find((one) => one && one.scheme.kind !== 'sentence');
  const contextSize = reader ? contextSizeOf(scene, reader) : 0;

  /** The choice of sentence survives an edit that adds or removes none. */
  function type(typed: string): void {
    const same = typedDocuments(typed, model.languages?.source, scene.lines).flat().length === rows.length;
    if (same && scene.chosen) change({ text: typed, chosen: { ...scene.chosen, word: undefined } });
    else change({ text: typed, chosen: undefined, candidates: undefined });
  }

  return (
    <div className="stack inspector-controls">
      <Card>
        <div className="inspector-models">
          <Select
            label="Model"
            options={usable.map(optionOf)}
            value={model.id}
            onChange={(id) =>
              change({
                model: id,
                contextSize: undefined,
                chosen: scene.chosen && { sentence: scene.chosen.sentence },
              })
            }
          />
          <Select
            label="Compare with"
            options={[
              { id: NONE, label: 'No other' },
              ...usable.filter((one) => one !== model).map(optionOf),
            ]}
            value={second?.id ?? NONE}
            onChange={(id) => change({ secondModel: id === NONE ? undefined : id })}
          />
        </div>
        <TextField
          label="Document"
          rows={3}
          value={text}
          onChange={type}
          description="Each sentence is context for the next. A blank line starts a new document."
        />
      </Card>
      <Card>
        {focus && <TargetContext {...props} focus={focus} />}
        {reader && (
          <RadioGroup
            label="Sentences of context"
            options={[...new Set([...range(MAX_CONTEXT_SIZE + 1), contextSize])].map((n) => ({
              id: `${n}`,
              label: `${n}`,
            }))}
            value={String(contextSize)}
            onChange={(size) => change({ contextSize: Number(size) })}
          />
        )}
        <Disclosure title="More settings">
          <Checkbox isSelected={!!scene.lines} onChange={(lines) => change({ lines, chosen: undefined })}>
            Each line is one sentence
          </Checkbox>
          <NumberField
            label="Beam size"
            description="How many partial translations the search keeps."
            minValue={1}
            maxValue={MAX_BEAM}
            step={1}
            value={scene.beam ?? DEFAULT_BEAM}
            onChange={(beam) => change({ beam: Number.isNaN(beam) ? undefined : beam })}
          />
        </Disclosure>
        {synthetic && (
          <p className="muted small">
            <SyntheticBadge /> This model knows only the words and patterns of a generated corpus.
          </p>
        )}
      </Card>
    </div>
  );
}
