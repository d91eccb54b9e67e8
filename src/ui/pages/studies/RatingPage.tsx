/** The blind page. It never holds a system's name in its markup. */
import { useRef, useState, type KeyboardEvent, type ReactElement } from 'react';
import { useParams } from 'wouter';
import { messageOf } from '../../../base/errors';
import { isComplete, shownOrder, type Answer, type Judgement } from '../../../library/ratings/task';
import type { Rater, Task } from '../../../library/ratings/task';
import { SyntheticBadge } from '../../components/Badge';
import { Button, LinkButton } from '../../components/Button';
import { Missing } from '../../components/Missing';
import { Notice } from '../../components/Notice';
import { Page } from '../../components/Page';
import { ProgressBar } from '../../components/ProgressBar';
import { useAsync } from '../../hooks';
import { data } from '../../workers/data';
import { PassageText, TranslationCard } from './RatingFields';
import './studies.css';

interface Saving {
  pending: number;
  error?: string;
}

/** The rater's answers by item, each stored as it is given. One that could not be stored is tried with the next. */
function useAnswers(id: string, rater: Rater): [Map<number, Answer>, (answer: Answer) => void, Saving] {
  const [answers, setAnswers] = useState(() => new Map(rater.answers.map((answer) => [answer.item, answer])));
  const [saving, setSaving] = useState<Saving>({ pending: 0 });
  const unsaved = useRef(new Map<number, Answer>());
  const queue = useRef(Promise.resolve());

  async function flush(): Promise<void> {
    for (const answer of [...unsaved.current.values()]) {
      await data.saveAnswer(id, rater.id, answer);
      if (unsaved.current.get(answer.item) === answer) unsaved.current.delete(answer.item);
    }
  }

  function record(answer: Answer): void {
    unsaved.current.set(answer.item, answer);
    setAnswers((old) => new Map(old).set(answer.item, answer));
    setSaving((old) => ({ ...old, pending: old.pending + 1 }));
    queue.current = queue.current
      .then(flush)
      .then(() => undefined, messageOf)
      .then((error) => setSaving(({ pending }) => ({ pending: pending - 1, error })));
  }

  return [answers, record, saving];
}

function Rating({ id, task, rater }: { id: string; task: Task; rater: Rater }): ReactElement {
  const { items, systems, languages } = task;
  const [answers, record, saving] = useAnswers(id, rater);
  const isDone = (item: number): boolean => {
    const answer = answers.get(item);
    return answer !== undefined && isComplete(task, answer);
  };
  const [index, setIndex] = useState(() =>
    Math.max(
      0,
      items.findIndex((_, item) => !isDone(item)),
    ),
  );
  const done = items.filter((_, item) => isDone(item)).length;
  const judgements = answers.get(index)?.judgements ?? systems.map((): Judgement => ({}));
  const go = (step: number): void => setIndex(Math.min(items.length - 1, Math.max(0, index + step)));

  function answer(system: number, change: Judgement): void {
    record({
      item: index,
      // Later than the answer that it replaces, even if that came from a computer whose clock is ahead.
      time: Math.max(Date.now(), (answers.get(index)?.time ?? 0) + 1),
      judgements: judgements.with(system, { ...judgements[system], ...change }),
    });
  }

  function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const fields = [...event.currentTarget.querySelectorAll<HTMLElement>('[data-question]')];
    const at = fields.findIndex((field) => field.contains(event.target as Node));
    const answered = /^[yn]$/i.test(event.key) && fields[at]?.dataset.question === 'pronoun';
    const step = event.shiftKey && !answered ? -1 : 1;
    if (event.key === 'PageDown' || event.key === 'PageUp') go(event.key === 'PageDown' ? 1 : -1);
    else if (at < 0 || !(event.key === 'Enter' || answered)) return;
    else if (fields[at + step]) fields[at + step].querySelector('input')?.focus();
    else go(step);
    event.preventDefault();
  }

  return (
    <Page
      title={`Item ${index + 1} of ${items.length}`}
      badges={task.synthetic && <SyntheticBadge />}
      lead={`${rater.name}, rate each translation from 1 (nonsense) to 6 (perfect).`}
      actions={
        <LinkButton to={`/studies/ratings/${id}`} variant={done === items.length ? 'primary' : 'secondary'}>
          {done === items.length ? 'Finish' : 'Stop for now'}
        </LinkButton>
      }
    >
      {saving.error && (
        <Notice tone="error" title="Your last answer is not saved yet. It is tried again with the next.">
          {saving.error}
        </Notice>
      )}
      <div key={index} className="stack" onKeyDown={onKeyDown}>
        <p className="rating-source">
          <PassageText passage={items[index].source} language={languages?.source} />
        </p>
        <div className="columns">
          {shownOrder(systems.length, rater.id, index).map((system, place) => (
            <TranslationCard
              key={place}
              place={place}
              passage={items[index].translations[system]}
              language={languages?.target}
              judgement={judgements[system]}
              onChange={(change) => answer(system, change)}
            />
          ))}
        </div>
      </div>
      <div className="heading">
        <p className="small muted rating-keys">
          <kbd>1</kbd>–<kbd>6</kbd> score, <kbd>←</kbd> <kbd>→</kbd> adjust by 0.2, <kbd>Y</kbd> <kbd>N</kbd>{' '}
          pronoun, <kbd>Enter</kbd> next question, <kbd>Shift</kbd>+<kbd>Enter</kbd> back, <kbd>Page Up</kbd>{' '}
          <kbd>Page Down</kbd> another item
        </p>
        <div className="row">
          <Button isDisabled={index === 0} onPress={() => go(-1)}>
            Previous
          </Button>
          <Button isDisabled={index === items.length - 1} onPress={() => go(1)}>
            Next
          </Button>
        </div>
      </div>
      <ProgressBar
        label={`${done} of ${items.length} rated`}
        fraction={done / items.length}
        detail={saving.pending > 0 ? 'Saving…' : saving.error ? 'Not saved' : 'Saved'}
      />
    </Page>
  );
}

export function RatingPage(): ReactElement | null {
  const { ratingsId = '', raterId } = useParams();
  const { value, loading } = useAsync(() => data.readRatings(ratingsId), [ratingsId]);
  const rater = value?.raters.find(({ id }) => id === raterId);
  if (loading) return null;
  return value && rater ? (
    <Rating id={ratingsId} task={value.task} rater={rater} />
  ) : (
    <Missing what="rater" list="/studies" />
  );
}
