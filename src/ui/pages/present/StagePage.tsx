import { useEffect, useEffectEvent, useLayoutEffect, useRef, useState, type ReactElement } from 'react';
import { Redirect, useLocation } from 'wouter';
import type { Scene } from '../../../inspector/scene';
import { Button } from '../../components/Button';
import { ProgressBar } from '../../components/ProgressBar';
import { keepAwake } from '../../shell/keep-awake';
import { useSlides } from '../../stores/slides';
import { Inspector } from '../translate/Inspector';
import { commandOf, type Command } from './keys';
import { useWarmUp } from './use-warm-up';
import './present.css';

const ZOOM = { step: 0.1, least: 0.7, most: 2 };

function toggleFullScreen(): void {
  // Absent on iPhones.
  const change = document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen?.();
  change?.catch(() => {});
}

/** Every size in the app is in rem, so one figure on the root enlarges them all. */
function useLargeType(zoom: number): void {
  useLayoutEffect(() => {
    const { style } = document.documentElement;
    style.fontSize = `calc(${zoom} * max(1rem, min(1.65vw, 2.95vh)))`;
    return () => void style.removeProperty('font-size');
  }, [zoom]);
}

export function StagePage(): ReactElement {
  const [, navigate] = useLocation();
  const { slides, current: wanted } = useSlides();
  const current = Math.min(wanted, slides.length - 1);
  /** What the speaker has made of the scene. The saved one is never changed. */
  const [edited, setEdited] = useState<Scene>();
  const [showings, setShowings] = useState(0);
  const [zoom, setZoom] = useState(1);
  const heading = useRef<HTMLHeadingElement>(null);
  const warmed = useWarmUp(slides);
  useLargeType(zoom);
  useEffect(keepAwake, []);

  function show(index: number): void {
    if (index < 0 || index >= slides.length) return;
    useSlides.setState({ current: index });
    setEdited(undefined);
    setShowings(showings + 1);
    scrollTo(0, 0);
  }

  const commands: Record<Command | 'stopTyping', () => void> = {
    next: () => show(current + 1),
    previous: () => show(current - 1),
    reset: () => show(current),
    larger: () => setZoom(Math.min(ZOOM.most, zoom + ZOOM.step)),
    smaller: () => setZoom(Math.max(ZOOM.least, zoom - ZOOM.step)),
    fullScreen: toggleFullScreen,
    stopTyping: () => heading.current?.focus(),
    leave() {
      if (document.fullscreenElement) toggleFullScreen();
      navigate('/present');
    },
  };

  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const command = commandOf(event);
    if (!command) return;
    event.preventDefault();
    event.stopPropagation();
    commands[command]();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event);
    // Captured, so that the arrows turn the page even after a click on a tab or a word.
    addEventListener('keydown', listener, true);
    return () => removeEventListener('keydown', listener, true);
  }, []);

  const title = slides.at(current)?.title || `Scene ${current + 1}`;
  useEffect(() => {
    document.title = `${title} · Segue`;
  }, [title]);

  if (slides.length === 0) return <Redirect to="/present" replace />;
  return (
    <div className="page stage">
      <header className="heading">
        <h1 ref={heading} tabIndex={-1} dir="auto" aria-live="polite">
          {title}
        </h1>
        <div className="stage-controls" role="group" aria-label="The talk">
          <Button variant="quiet" size="small" aria-label="Previous scene" onPress={commands.previous}>
            ←
          </Button>
          <span className="small muted number">
            {current + 1} / {slides.length}
          </span>
          <Button variant="quiet" size="small" aria-label="Next scene" onPress={commands.next}>
            →
          </Button>
          <Button variant="quiet" size="small" onPress={commands.reset}>
            Reset
          </Button>
          <Button variant="quiet" size="small" onPress={commands.leave}>
            Leave
          </Button>
        </div>
      </header>
      {warmed < 1 ? (
        <ProgressBar label="Warming up the models" fraction={warmed} />
      ) : (
        <Inspector key={showings} scene={edited ?? slides[current].scene} onChange={setEdited} />
      )}
    </div>
  );
}
