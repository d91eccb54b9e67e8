import { useState, type ReactElement } from 'react';
import { plural } from '../../../base/wording';
import { findReadyMade } from '../../../library/ready-made/catalogue';
import type { ModelRecord } from '../../../library/records';
import { sceneLink, type Scene } from '../../../inspector/scene';
import { nameInScene } from '../../../inspector/scene-models';
import { isHubName } from '../../../library/ready-made/released';
import { Button, LinkButton } from '../../components/Button';
import { CopyLink } from '../../components/CopyLink';
import { Dialog } from '../../components/Dialog';
import { TextField } from '../../components/TextField';
import { changeSlides, useSlides } from '../../stores/slides';
import { useExampleText, useSceneModels } from '../translate/scene-models';

function SaveDialog({ scene, onClose }: { scene: Scene; onClose: () => void }): ReactElement {
  const [title, setTitle] = useState('');
  const [saved, setSaved] = useState(false);
  const count = useSlides(({ slides }) => slides.length);
  if (saved)
    return (
      <Dialog title="Saved" onClose={onClose}>
        <p>Your talk has {plural(count, 'scene')}.</p>
        <div className="actions">
          <LinkButton to="/present">See them</LinkButton>
          <Button variant="primary" autoFocus onPress={onClose}>
            Done
          </Button>
        </div>
      </Dialog>
    );
  return (
    <Dialog title="Save this scene for a talk" onClose={onClose}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          changeSlides((slides) => [...slides, { title: title.trim(), scene }]);
          setSaved(true);
        }}
      >
        <TextField
          label="Title"
          description="Shown above the scene."
          autoFocus
          value={title}
          onChange={setTitle}
        />
        <div className="actions">
          <Button onPress={onClose}>Cancel</Button>
          <Button type="submit" variant="primary">
            Save
          </Button>
        </div>
      </form>
    </Dialog>
  );
}

/** Shares what the inspector shows, or saves it among the presenter's scenes. */
export function SceneActions({ scene, model }: { scene: Scene; model: ModelRecord }): ReactElement {
  const [saving, setSaving] = useState(false);
  const example = useExampleText(model);
  // Defaults are written out, since they depend on what a library holds.
  const { usable, second, missing } = useSceneModels(scene);
  const settled = {
    ...scene,
    // A stand-in is not what the scene means.
    model: missing.find((name) => name === scene.model) ?? nameInScene(model, usable),
    secondModel: second ? nameInScene(second, usable) : scene.secondModel,
    languages: model.directions ? model.languages : scene.languages,
    text: scene.text ?? example,
  };
  const need = isHubName(settled.model)
    ? `A browser without ${settled.model} offers to fetch it.`
    : `Whoever opens it needs the model “${model.name}” too.`;
  return (
    <>
      <CopyLink
        to={sceneLink(settled)}
        description={`It holds this text and these settings. ${findReadyMade(settled.model) ? '' : need}`}
      >
        Link to this
      </CopyLink>
      <Button variant="quiet" onPress={() => setSaving(true)}>
        Save for a talk
      </Button>
      {saving && <SaveDialog scene={settled} onClose={() => setSaving(false)} />}
    </>
  );
}
