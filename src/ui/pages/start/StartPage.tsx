import { useEffect, type ReactElement } from 'react';
import { Link } from 'wouter';
import { AFTER_TU } from '../../../inspector/try-outs';
import { sceneLink } from '../../../inspector/scene';
import { Button, LinkButton } from '../../components/Button';
import { Notice } from '../../components/Notice';
import { useQuickStart } from '../../quick-start';
import { useRuns } from '../../stores/runs';
import { LiveExample } from './LiveExample';
import { RealModel } from './RealModel';
import './start.css';

export function StartPage(): ReactElement {
  const { study, train } = useQuickStart();
  const running = useRuns((runs) => study && runs[study.id]?.active);
  useEffect(() => {
    document.title = 'Segue';
  }, []);

  return (
    <div className="start">
      <header className="start-heading">
        <h1>
          See what <span className="context-text">the previous sentence</span> does to a translation
        </h1>
        <p className="muted">
          Segue translates with and without context, and measures the difference. Your text never leaves this
          tab.
        </p>
      </header>
      <LiveExample study={study} />
      <RealModel />
      {train.error && <Notice tone="error">{train.error}</Notice>}
      <div className="start-actions">
        {study?.status === 'finished' ? (
          <LinkButton to={`/train/${study.id}`}>See how your two models did</LinkButton>
        ) : (
          <Button isPending={train.pending} onPress={() => train.run()}>
            {running
              ? 'Watch them train'
              : study
                ? 'Resume training these two models'
                : 'Train these two models yourself'}
          </Button>
        )}
        <LinkButton to="/data">Use my own data</LinkButton>
        <LinkButton to="/evaluate">Evaluate my system’s output</LinkButton>
      </div>
      <p className="start-more muted">
        See French <Link href={sceneLink(AFTER_TU)}>carry over “tu” or “vous”</Link>. New to this? Take the{' '}
        <Link href="/lab">guided lab</Link>, about 45 minutes. Giving a talk?{' '}
        <Link href="/present">Present</Link> without a network.
      </p>
    </div>
  );
}
