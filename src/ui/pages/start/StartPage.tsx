import { useEffect, type ReactElement } from 'react';
import { Link } from 'wouter';
import { AFTER_TU } from '../../../inspector/try-outs';
import { sceneLink } from '../../../inspector/scene';
import { Button, LinkButton } from '../../components/Button';
import { Notice } from '../../components/Notice';
import { useQuickStart } from '../../quick-start';
import { useRuns } from '../../stores/runs';
import { LiveExample } from './LiveExample';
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
          Segue trains translation models with and without context, and measures the difference. It all
          happens in this tab: your text never leaves your computer.
        </p>
      </header>
      <LiveExample study={study} />
      {train.error && <Notice tone="error">{train.error}</Notice>}
      <div className="start-actions">
        {study?.status === 'finished' ? (
          <LinkButton to={`/train/${study.id}`} variant="primary" size="large">
            See how your two models did
          </LinkButton>
        ) : (
          <Button variant="primary" size="large" isPending={train.pending} onPress={() => train.run()}>
            {running
              ? 'Watch them train'
              : study
                ? 'Resume training these two models'
                : 'Train these two models yourself'}
          </Button>
        )}
        <LinkButton to="/data" size="large">
          Use my own data
        </LinkButton>
        <LinkButton to="/evaluate" size="large">
          Evaluate my system’s output
        </LinkButton>
      </div>
      <p className="start-more muted">
        On real text, see French <Link href={sceneLink(AFTER_TU)}>carry over “tu” or “vous”</Link>.<br />
        New to this? Take the <Link href="/lab">guided lab</Link>, about 45 minutes. Giving a talk?{' '}
        <Link href="/present">Present</Link> without a network.
      </p>
    </div>
  );
}
