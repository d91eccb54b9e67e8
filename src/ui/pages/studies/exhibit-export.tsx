import type { Figure } from '../../../study/results/types';
import { exportTable, type Table } from '../../../study/table-export';
import { pngOf } from '../../charts/chart-files';
import { ExportMenu, type ExportChoice } from '../../charts/ExportMenu';
import type { Actions } from '../../report/Results';

const tableChoices = (table: Table): ExportChoice[] => [
  { label: 'CSV', extension: 'csv', content: () => exportTable(table, 'csv') },
  { label: 'Markdown', extension: 'md', content: () => exportTable(table, 'markdown') },
  { label: 'LaTeX', extension: 'tex', content: () => exportTable(table, 'latex') },
];

function figureChoices(figure: Figure): ExportChoice[] {
  const svg = async (): Promise<Blob> => (await import('../../report/figure-files')).figureSvg(figure);
  const csv = async (): Promise<Blob> =>
    new Blob([(await import('../../report/figure-files')).figureCsv(figure)]);
  return [
    { label: 'SVG', extension: 'svg', content: svg },
    { label: 'PNG', extension: 'png', content: async () => pngOf(await svg()) },
    { label: 'CSV', extension: 'csv', content: csv },
  ];
}

export const exhibitExport: Actions = (exhibit) => (
  <ExportMenu
    title={exhibit.title}
    choices={'rows' in exhibit ? tableChoices(exhibit) : figureChoices(exhibit)}
  />
);
