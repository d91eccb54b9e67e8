import { memo, type ReactElement } from 'react';
import type { Languages } from '../../../corpus/documents';
import { readsContext, readsTargetContext } from '../../../corpus/scheme';
import { findReadyMade } from '../../../library/ready-made/catalogue';
import { findReleased } from '../../../library/ready-made/released';
import { TRY_OUTS } from '../../../inspector/try-outs';
import type { ModelRecord } from '../../../library/records';
import { findModel, type Scene } from '../../../inspector/scene';
import { translates } from '../../../models/directions';
import type { SceneModels } from '../../../inspector/scene-models';
import { typedDocuments } from '../../../text/typed-documents';
import { SyntheticBadge } from '../../components/Badge';
import { Button } from '../../components/Button';
import { Card } from '../../components/Card';
import { ReadyMadeCards } from '../../components/ReadyMadeCards';
import { TextField } from '../../components/TextField';
import { useStable } from '../../hooks';
import { useLibrary } from '../../stores/library';
import { contextSizeOf, type Focus, type Row } from './inspect';
import { ModelChoice } from './ModelChoice';
import { Settings } from './Settings';
import { TargetContext } from './TargetContext';

interface Props extends SceneModels {
  model: ModelRecord;
  scene: Scene;
  onChange: (changes: Scene) => void;
  text: string;
  rows: Row[];
  focus?: Focus;
}

const NO_TEXT: Scene = { text: undefined, lines: undefined, chosen: undefined, candidates: undefined };
const NO_TRANSLATIONS: Scene = { targetContext: undefined, candidates: undefined, secondModel: undefined };

/** The user's own text, as against an example's or a link's. It outlives the page, as the scene does. */
let lastTyped: string | undefined;

/** A model of other languages opens on its own example, unless the user wrote the text. */
function switchModel(scene: Scene, from: ModelRecord, to: ModelRecord): Scene {
  const chosen = scene.chosen && { sentence: scene.chosen.sentence };
  const changes = { model: to.id, contextSize: undefined, showsNonsense: undefined, chosen };
  if (translates(to, from.languages)) return { ...changes, languages: from.languages };
  return { ...changes, languages: undefined, ...NO_TRANSLATIONS, ...(scene.text !== lastTyped && NO_TEXT) };
}

/** The choice of sentence survives an edit that adds or removes none. */
function type({ scene, model, rows }: Props, text: string): Scene {
  lastTyped = text;
  const { chosen, lines } = scene;
  if (!chosen || typedDocuments(text, model.languages?.source, lines).flat().length !== rows.length)
    return { text, chosen: undefined, candidates: undefined };
  return { text, chosen: chosen.word === undefined ? chosen : { ...chosen, word: undefined } };
}

const TryOuts = memo(function TryOuts({ model, onChange }: Pick<Props, 'model' | 'onChange'>) {
  const own = TRY_OUTS.filter(({ scene }) => findModel([model], scene.model));
  if (own.length === 0) return null;
  return (
    <div className="row try-outs" role="group" aria-label="Try">
      <span className="field-label">Try</span>
      {own.map(({ label, scene }) => (
        <Button
          key={label}
          size="small"
          onPress={() => onChange({ ...NO_TEXT, contextSize: undefined, targetContext: undefined, ...scene })}
        >
          {label}
        </Button>
      ))}
    </div>
  );
});

function Provenance({ model }: { model: ModelRecord }): ReactElement | null {
  const corpus = useLibrary(({ corpora }) => corpora.find(({ id }) => id === model.corpusId));
  const readyMade = findReadyMade(model.id);
  const released = findReleased(model.importedFrom);
  if (released)
    return (
      <p className="muted small">
        {released.caution} {released.credit}
      </p>
    );
  const synthetic = (corpus ?? readyMade)?.synthetic;
  if (!synthetic && !readyMade) return null;
  return (
    <p className="muted small">
      {synthetic ? (
        <>
          <SyntheticBadge /> This model knows only the words and patterns of a generated corpus.
        </>
      ) : (
        readyMade?.summary
      )}{' '}
      {readyMade && <ReadyMadeCards ids={[model.id]}>About this model</ReadyMadeCards>}
    </p>
  );
}

export function Controls(props: Props): ReactElement {
  const { scene, onChange, usable, model, second, text, rows, focus } = props;
  const reader = [model, second].find((one) => one && readsContext(one.scheme));
  const onModel = useStable((id: string) =>
    onChange(switchModel(scene, model, findModel(usable, id) ?? model)),
  );
  const onLanguages = useStable((languages: Languages) =>
    onChange({
      languages,
      chosen: undefined,
      ...NO_TRANSLATIONS,
      ...(second && translates(second, languages) && { secondModel: second.id }),
    }),
  );
  const onSecond = useStable((secondModel?: string) => onChange({ secondModel }));

  return (
    <div className="stack inspector-controls">
      <Card>
        <ModelChoice {...{ usable, model, second, onModel, onLanguages, onSecond }} />
        <TextField
          label="Document"
          rows={3}
          value={text}
          onChange={(typed) => onChange(type(props, typed))}
          description="Each sentence is context for the next. A blank line starts a new document."
        />
        <TryOuts model={model} onChange={onChange} />
      </Card>
      <Card>
        {focus && readsTargetContext(focus.model.scheme) && (
          <TargetContext
            {...{ rows, focus, onChange }}
            contextSize={contextSizeOf(scene, focus.model)}
            edits={scene.targetContext}
          />
        )}
        <Settings
          contextSize={reader && contextSizeOf(scene, reader)}
          lines={scene.lines}
          beam={scene.beam}
          onChange={onChange}
        />
        <Provenance model={model} />
      </Card>
    </div>
  );
}
