/** Contrastive sets in line-aligned text. The published ones are recognised, to follow their own rules. */
import { fileError } from '../../base/errors';
import type { ContrastiveItem, ContrastiveSet } from '../../corpus/contrastive';
import { commonName } from '../file-names';
import { baseName } from '../input-file';
import { indexesOf, type Role, type SetOptions } from '../reading';
import type { Sniffed } from '../sniff';
import { cellText } from '../tables/table';
import { CONTRACAT_CANDIDATES, withGenders } from './contracat';
import { withPronounTags } from './contrapro';
import type { FoundSet } from './found-set';
import { layoutRows } from './layout-rows';
import { checkSetRoles, mappedItems } from './mapped-items';
import { MARKED_PRONOUN, scatItems } from './scat';
import { hasRole, type Layout } from './text-layouts';
import { voitaPhenomenon } from './voita';

type Recognised = Pick<ContrastiveSet, 'family' | 'items'> & { format: string };

const tagged = (items: ContrastiveItem[], phenomenon: string | undefined): ContrastiveItem[] =>
  phenomenon ? items.map((item) => ({ ...item, tags: { ...item.tags, phenomenon } })) : items;

function fileWith({ files, fields }: Layout, role: Role): Sniffed | undefined {
  return files[indexesOf(fields, role)[0]];
}

async function recognise(
  layout: Layout,
  source: Sniffed,
  options: SetOptions,
  notes: Set<string>,
): Promise<Recognised> {
  const { fields } = layout;
  const rows = await layoutRows(layout);
  const [target, answers] = [fileWith(layout, 'target'), fileWith(layout, 'answer')];
  const [firstSource, firstTarget] = [source.head[0], target?.head[0] ?? ''];
  if (MARKED_PRONOUN.test(firstTarget) && !hasRole(layout, 'contrastive'))
    return { format: 'SCAT', family: 'scat', items: scatItems(fields, rows, notes) };

  const isTemplates = answers
    ? /^[mfn]{1,2}$/.test(answers.head[0].trim())
    : /<SEP> Er /.test(firstTarget) && /<SEP> Es /.test(target?.head[2] ?? '');
  if (isTemplates) {
    const unanswered = fields.map((field) =>
      field.role === 'answer' ? { ...field, role: 'ignore' as const } : field,
    );
    const items = mappedItems(
      source.name,
      unanswered,
      rows,
      { ...options, candidates: CONTRACAT_CANDIDATES },
      notes,
    );
    const genders = answers && rows.map(({ cells }) => cellText(cells[layout.files.indexOf(answers)]));
    if (!answers)
      notes.add('Without genders.txt there are no right answers, so only preferences can be reported.');
    return {
      format: 'ContraCAT',
      family: 'contracat',
      items: withGenders(items, answers?.name ?? source.name, genders),
    };
  }

  if (/ _eos /.test(firstSource)) {
    const phenomenon = voitaPhenomenon(source.name);
    if (phenomenon === 'lexical cohesion' && !answers)
      throw fileError(
        source.name,
        undefined,
        'these flat files do not say which candidate is right. Give the set’s JSON file.',
      );
    return {
      format: 'Voita text',
      family: 'voita',
      items: tagged(mappedItems(source.name, fields, rows, options, notes), phenomenon),
    };
  }

  const items = mappedItems(source.name, fields, rows, options, notes);
  const names = layout.files.map(({ name }) => baseName(name)).join(' ');
  if (
    hasRole(layout, 'contrastive') &&
    (/geneval|flipped/.test(names) || (firstSource.includes('<sep>') && !firstTarget.includes('<sep>')))
  )
    return { format: 'MT-GenEval', family: 'mt-geneval', items: tagged(items, 'gender') };
  if (/\.prev\./.test(names) && /\.current\./.test(names)) {
    notes.add('The text files carry no types or blocks; the JSON file has them.');
    return { format: 'DiscEvalMT text', family: 'discevalmt', items };
  }
  const pronouns = items.map(withPronounTags);
  if (!answers && pronouns.filter(({ classes }) => classes).length > 0.9 * items.length)
    return { format: 'ContraPro text', family: 'contrapro', items: pronouns };
  if (!answers && !hasRole(layout, 'contrastive'))
    notes.add('The first candidate of each item is taken to be the right one.');
  return { format: 'line-aligned text', family: 'segue', items };
}

export async function textSet(layout: Layout, options: SetOptions): Promise<FoundSet> {
  const { fields, languages } = layout;
  checkSetRoles(layout.files.map(({ name }) => baseName(name)).join(', '), fields);
  const source = fileWith(layout, 'source') ?? layout.files[0];
  const notes = new Set<string>();
  const set = await recognise(layout, source, options, notes);
  const used = fields.filter(({ role }) => role !== 'ignore');
  const texts = used.filter(({ role }) => role !== 'item').map(({ name }) => name);
  const name =
    set.family === 'mt-geneval'
      ? baseName(source.name).replace(/-context-wikiprofessions-2to1|\.\w+$/g, '')
      : commonName(texts).replace(/\.(text|current)$/, '');
  return { ...set, name, languages, files: used.map((field) => field.name), fields, notes };
}
