import type { Languages } from '../../../corpus/documents';
import { languageName } from '../../../formats/languages';
import type { Role } from '../../../formats/reading';

export function languagesLabel(languages: Languages | undefined): string {
  return languages
    ? `${languageName(languages.source)} → ${languageName(languages.target)}`
    : 'Languages not known';
}

export const ROLE_LABELS: Record<Role, string> = {
  source: 'Source',
  target: 'Target',
  reference: 'Another reference',
  output: 'A system’s output',
  document: 'Document id',
  domain: 'Domain',
  split: 'Train, dev or test',
  'source-language': 'Source language',
  'target-language': 'Target language',
  contrastive: 'Wrong translation',
  candidate: 'Candidate',
  answer: 'Which is right',
  item: 'Item id or offsets',
  'source-context': 'Source context',
  'target-context': 'Target context',
  expected: 'Expected word',
  tag: 'Tag',
  ignore: 'Not used',
};

/** A reader's message without its advice for the command line. */
export function forPage(message: string): string {
  return message.replace(/ \(on the command line, [^)]*\)/, '');
}
