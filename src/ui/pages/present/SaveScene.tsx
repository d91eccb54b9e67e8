import { useState, type ReactElement } from 'react';
import type { Scene } from '../../../study/scene';
import { Button, LinkButton } from '../../components/Button';
import { Dialog } from '../../components/Dialog';
import { TextField } from '../../components/TextField';
import { plural } from '../../format';
import { changeSlides, useSlides } from '../../stores/slides';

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

/** Adds what the inspector shows to the presenter's scenes. The scene should name its model and hold its text. */
export function SaveScene({ scene }: { scene: Scene }): ReactElement {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button variant="quiet" onPress={() => setOpen(true)}>
        Save for a talk
      </Button>
      {open && <SaveDialog scene={scene} onClose={() => setOpen(false)} />}
    </>
  );
}
