import type { ReactElement } from 'react';
import type { SystemRecord } from '../../../study/records';
import { sceneLink, type Scene } from '../../../study/scene';
import { LinkButton } from '../../components/Button';

export function InspectLink({ scene }: { scene: Scene }): ReactElement {
  return (
    <LinkButton to={sceneLink(scene)} size="small" variant="quiet">
      Inspect
    </LinkButton>
  );
}
