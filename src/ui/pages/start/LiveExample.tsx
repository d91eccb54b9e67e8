import { useState, type ReactElement } from 'react';
import { anaphoraExample, EXAMPLE_NOUNS } from '../../../corpus/generated/anaphora/example';
import type { StudyRecord } from '../../../study/records';
import { systemColour } from '../../colours';
import { SyntheticBadge } from '../../components/Badge';
import { Select } from '../../components/Select';
import { useLibrary } from '../../stores/library';
import { ModelAnswer } from './ModelAnswer';

const NOUN_OPTIONS = EXAMPLE_NOUNS.map(({ english }) => ({ id: english, label: english }));

/** One pronoun, as translated by the user's own quick-start models. Until they exist it shows no figures. */
export function LiveExample({ study }: { study?: StudyRecord }): ReactElement {
  const [english, setEnglish] = useState('lamp');
  const models = useLibrary((library) => library.models);
  const [baseline, withContext] = [0, 1].map((index) =>
    models.find(({ id, state }) => id === study?.runs[0].modelIds[index] && state.validations.length > 0),
  );
  const noun = EXAMPLE_NOUNS.find((other) => other.english === english) ?? EXAMPLE_NOUNS[0];
  const item = anaphoraExample(noun);
  const [context] = item.sourceContext;
  const cut = context.lastIndexOf(noun.english);

  return (
    <section className="card example" aria-label="A live example">
      <div className="example-passage">
        <div>
          <h2 className="example-label context-text">Context</h2>
          <div className="example-sentence example-context">
            {context.slice(0, cut)}
            <Select
              label="Noun"
              hideLabel
              options={NOUN_OPTIONS}
              value={noun.english}
              onChange={setEnglish}
            />
            {context.slice(cut + noun.english.length)}
          </div>
        </div>
        <div>
          <h2 className="example-label">Sentence to translate</h2>
          <p className="example-sentence">{item.source}</p>
        </div>
        <p className="muted">
          German has three words for “it”. <i lang="de">{noun.german}</i> is {noun.gender}, so the right one
          is <b lang="de">{item.tags.class}</b>, and only the context can tell.
        </p>
      </div>
      <div className="example-answers" aria-live="polite">
        <ModelAnswer title="Without context" colour={systemColour(0)} model={baseline} item={item} />
        <ModelAnswer title="With context" colour={systemColour(1)} model={withContext} item={item} />
      </div>
      <p className="example-foot small muted">
        <SyntheticBadge />{' '}
        {baseline
          ? 'Computed just now by your own models, which learnt from generated sentences. The bars share 100% among the three pronouns.'
          : 'Two small models learn this from generated sentences. Train them, and their answers appear here.'}
      </p>
    </section>
  );
}
