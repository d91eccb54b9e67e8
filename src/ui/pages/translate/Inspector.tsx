import type { ReactElement } from 'react';
import { findModel, isUsable, type Scene } from '../../../study/scene';
import { useLibrary } from '../../stores/library';
import { Translator } from './Translator';
import './translate.css';

interface Props {
  scene: Scene;
  onChange: (scene: Scene) => void;
}

export function Inspector({ scene, onChange }: Props): ReactElement | null {
  const models = useLibrary((library) => library.models).filter(isUsable);
  const model =
    findModel(models, scene.model ?? '') ??
    models.find(({ scheme }) => scheme.kind !== 'sentence') ??
    models.at(0);
  return model ? <Translator key={model.id} {...{ model, models, scene, onChange }} /> : null;
}
