import type { ReactElement } from 'react';
import { useLocation, useParams } from 'wouter';
import { plural } from '../../../base/wording';
import { readLink } from '../../../base/link';
import { modelsOf } from '../../../inspector/scene-models';
import { isHubName } from '../../../library/ready-made/released';
import { EXAMPLE_SLIDES, slidesLink, slidesSchema } from '../../../inspector/slides';
import { Button, LinkButton } from '../../components/Button';
import { Card } from '../../components/Card';
import { CopyLink } from '../../components/CopyLink';
import { EmptyState } from '../../components/EmptyState';
import { Notice } from '../../components/Notice';
import { Page } from '../../components/Page';
import { useAsync } from '../../hooks';
import { OfflineCard } from '../../offline/OfflineCard';
import { STAGE_PATH } from './stage-path';
import { changeSlides, useSlides } from '../../stores/slides';
import { useLibrary } from '../../stores/library';
import { MissingModel } from '../translate/Offers';
import { KEY_HELP } from './keys';
import { SlideList } from './SlideList';
import './present.css';

function LinkedSlides({ encoded }: { encoded: string }): ReactElement | null {
  const [, navigate] = useLocation();
  const { value: linked, error } = useAsync(async () => readLink(encoded, slidesSchema), [encoded]);
  if (error) return <Notice tone="error">{error}</Notice>;
  if (!linked) return null;
  const take = (keepMine: boolean): void => {
    changeSlides((mine) => [...(keepMine ? mine : []), ...linked]);
    navigate('/present', { replace: true });
  };
  return (
    <Notice title={`This link holds ${plural(linked.length, 'scene')}`}>
      <div className="heading">
        <p>{linked.map(({ title }) => title || 'No title').join(' · ')}</p>
        <div className="row">
          <Button onPress={() => take(true)}>Add them to mine</Button>
          <Button onPress={() => take(false)}>Replace mine</Button>
        </div>
      </div>
    </Notice>
  );
}

/** Better fetched now than on the stage. */
function ModelsToFetch(): ReactElement[] {
  const slides = useSlides((talk) => talk.slides);
  const { loaded, models } = useLibrary();
  const missing = loaded ? slides.flatMap(({ scene }) => modelsOf(scene, models).missing) : [];
  return [...new Set(missing)].filter(isHubName).map((name) => <MissingModel key={name} name={name} />);
}

function Scenes(): ReactElement {
  const slides = useSlides((talk) => talk.slides);
  if (slides.length === 0)
    return (
      <EmptyState
        title="No scenes are saved"
        actions={
          <>
            <LinkButton to="/translate" variant="primary">
              Make one
            </LinkButton>
            <Button onPress={() => changeSlides(() => EXAMPLE_SLIDES)}>Bring back the examples</Button>
          </>
        }
      >
        Set the Translate page up as you want to show it, and press “Save for a talk”.
      </EmptyState>
    );
  return (
    <Card
      title="Scenes"
      description="To add one, set the Translate page up and press “Save for a talk”."
      actions={
        <CopyLink
          size="small"
          to={slidesLink(slides)}
          description="It holds every scene. Models that you trained do not travel with it: export those as a bundle."
        >
          Link to all
        </CopyLink>
      }
    >
      <SlideList slides={slides} />
    </Card>
  );
}

export function PresentPage(): ReactElement {
  const { scenes } = useParams();
  const [, navigate] = useLocation();
  const empty = useSlides(({ slides }) => slides.length === 0);
  const start = (): void => {
    useSlides.setState({ current: 0 });
    navigate(STAGE_PATH);
  };
  return (
    <Page
      title="Present"
      lead="Live scenes in large type. The models are warmed up first, and the screen stays awake."
      actions={
        !empty && (
          <Button variant="primary" onPress={start}>
            Start presenting
          </Button>
        )
      }
    >
      {scenes && <LinkedSlides encoded={scenes} />}
      <ModelsToFetch />
      <div className="present">
        <Scenes />
        <div className="stack">
          <OfflineCard />
          <Card title="Keys">
            <dl className="facts">
              {KEY_HELP.flatMap(([keys, meaning]) => [
                <dt key={meaning}>
                  {keys.map((key) => (
                    <kbd key={key}>{key}</kbd>
                  ))}
                </dt>,
                <dd key={`${meaning} meaning`}>{meaning}</dd>,
              ])}
            </dl>
          </Card>
        </div>
      </div>
    </Page>
  );
}
