import type { ReactElement } from 'react';
import { sceneLink, type Scene } from '../../../inspector/scene';
import { LinkButton } from '../../components/Button';

export function InspectLink({ scene }: { scene: Scene }): ReactElement {
  return (
    <LinkButton to={sceneLink(scene)} size="small">
      Inspect
    </LinkButton>
  );
}
