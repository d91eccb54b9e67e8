import { useState, type ReactElement } from 'react';
import { FileTrigger } from 'react-aria-components';
import { Link, useLocation } from 'wouter';
import { range } from '../../../base/collections';
import { planModels } from '../../../study/plan';
import { REPORT_LAYOUTS, type Recipe } from '../../../study/recipe';
import { builtInRecipe } from '../../../study/recipes';
import { plural } from '../../../study/report-format';
import { labelOf } from '../../../study/report/tables';
import { SIZE_NAMES } from '../../../study/settings';
import { Button } from '../../components/Button';
import { Card } from '../../components/Card';
import { Disclosure } from '../../components/Disclosure';
import { Notice } from '../../components/Notice';
import { NumberField } from '../../components/NumberField';
import { RadioGroup } from '../../components/RadioGroup';
import { Select } from '../../components/Select';
import { download } from '../../download';
import { useAction } from '../../hooks';
import { useLibrary } from '../../stores/library';
import { activeStudyIds, startStudy, useRuns } from '../../stores/runs';
import { data } from '../../workers/data';
import { suits } from '../train/choices';
import { SetChoices } from '../train/SetChoices';
import { ORIGINS, requestOf, type Choices } from './choices';
import { StudyEstimate } from './StudyEstimate';

const BUILT_IN = REPORT_LAYOUTS.map((name) => ({
  id: name,
  recipe: builtInRecipe(name),
  origin: ORIGINS[name],
}));
const FROM_FILE = 'file';
const GENERATED = 'generated';
const GENERATED_NAMES = new Map([
  ['anaphora', 'English–German pronouns'],
  ['tando', 'Basque–Spanish gender and register'],
]);
const SEED_COUNTS = ['1', '2', '3', '5'].map((id) => ({ id, label: id }));

const TUNINGS = [
  { id: 'recipe', label: 'The recipe’s', description: 'Short runs, tuned for its own corpus and size' },
  {
    id: 'size',
    label: 'The size’s',
    description: 'For real text: longer runs, dropout, the full vocabulary',
  },
] as const;

function useRecipeChoice(): {
  field: ReactElement;
  recipe: Recipe;
  own: boolean;
  take: (recipe: Recipe) => void;
} {
  const [id, setId] = useState<string>(BUILT_IN[0].id);
  const [own, setOwn] = useState<Recipe>();
  const offered = [...BUILT_IN, ...(own ? [{ id: FROM_FILE, recipe: own, origin: 'Your recipe' }] : [])];
  const { recipe } = offered.find((option) => option.id === id) ?? BUILT_IN[0];
  const options = offered.map(({ id, recipe, origin }) => ({ id, label: recipe.title, description: origin }));
  return {
    field: (
      <RadioGroup
        label="Study"
        options={options}
        value={id}
        onChange={setId}
        description={recipe.description}
      />
    ),
    recipe,
    own: recipe === own,
    take(opened) {
      setOwn(opened);
      setId(FROM_FILE);
    },
  };
}

export function StudyForm(): ReactElement {
  const [, navigate] = useLocation();
  const { corpora, sets } = useLibrary();
  const busy = useRuns((runs) => activeStudyIds(runs).length > 0);
  const { field, recipe, own, take } = useRecipeChoice();
  const [corpusId, setCorpusId] = useState<string>();
  const [changes, setChanges] = useState<Partial<Choices>>({});
  const change = (more: Partial<Choices>): void => setChanges((old) => ({ ...old, ...more }));

  const trainable = corpora.filter(({ hasReferences }) => hasReferences);
  const corpus = trainable.find(({ id }) => id === corpusId) ?? (recipe.data ? undefined : trainable.at(0));
  const size = changes.size ?? recipe.size;
  const choices: Choices = {
    ...{ recipe, corpus, size, steps: changes.steps, seeds: changes.seeds ?? recipe.seeds },
    setIds: changes.setIds ?? sets.filter((set) => corpus && suits(set, corpus)).map(({ id }) => id),
    tuned: changes.tuned ?? (own || (size === recipe.size && (corpus?.synthetic ?? true))),
  };
  const request = requestOf(choices);
  const longest = Math.max(...planModels(request.recipe, '', 0).map(({ training }) => training.steps));
  const start = useAction(async () => {
    const id = await startStudy(request);
    if (!busy) navigate(`/studies/${id}`);
  });
  const open = useAction(async (file: File) => {
    take(await data.readRecipe(file));
    setChanges({});
  });

  const generated = recipe.data && {
    id: GENERATED,
    label: `${GENERATED_NAMES.get(recipe.data.generator) ?? recipe.data.generator} (synthetic)`,
    description: 'Generated when the study starts, with its own contrastive sets',
  };
  const stored = trainable.map((record) => ({
    id: record.id,
    label: labelOf(record),
    description: `${plural(record.documents, 'document')}, ${plural(record.pairs, 'pair')}`,
  }));

  return (
    <Card title="New study">
      {field}
      <Select
        label="Corpus"
        options={[...(generated ? [generated] : []), ...stored]}
        value={corpus?.id ?? generated?.id ?? null}
        onChange={(id) => {
          setCorpusId(id);
          change({ setIds: undefined });
        }}
        description={
          !corpus && (
            <>
              To use real text, in any language pair, <Link href="/data">import it on the Data page</Link>.
            </>
          )
        }
      />
      {corpus && <SetChoices sets={sets} value={choices.setIds} onChange={(setIds) => change({ setIds })} />}
      <div className="size-choices">
        <RadioGroup
          label="Model size"
          options={SIZE_NAMES.map((id) => ({ id, label: id }))}
          value={size}
          onChange={(chosen) => change({ size: chosen })}
        />
        <RadioGroup
          label="Seeds"
          options={SEED_COUNTS}
          value={String(choices.seeds.length)}
          onChange={(count) => change({ seeds: range(Number(count)).map((at) => at + 1) })}
          description="The study runs once for each. Three show how much is luck."
        />
      </div>
      <Disclosure title="More settings">
        <RadioGroup
          label="Training settings"
          options={TUNINGS}
          value={choices.tuned ? 'recipe' : 'size'}
          onChange={(id) => change({ tuned: id === 'recipe' })}
        />
        <div className="fields">
          <NumberField
            label="Steps of the longest run"
            minValue={1}
            step={1}
            value={longest}
            onChange={(steps) => change({ steps: steps || undefined })}
          />
        </div>
        <div className="row">
          <Button
            size="small"
            onPress={() => download(`${recipe.name}.json`, `${JSON.stringify(request.recipe, null, 2)}\n`)}
          >
            Save the recipe
          </Button>
          <FileTrigger onSelect={(files) => files?.[0] && open.run(files[0])}>
            <Button size="small">Open a recipe</Button>
          </FileTrigger>
        </div>
        {open.error && <Notice tone="error">{open.error}</Notice>}
      </Disclosure>
      {start.error && <Notice tone="error">{start.error}</Notice>}
      <div className="row study-start">
        <Button variant="primary" isPending={start.pending} onPress={() => start.run()}>
          {busy ? 'Add to the queue' : 'Run the study'}
        </Button>
        <StudyEstimate request={request} canMeasure={!busy && !start.pending} />
      </div>
    </Card>
  );
}
