import { Option } from 'commander';

export function tableOption(): Option {
  return new Option('--table <FORMAT>', 'print a table for a paper or a spreadsheet')
    .choices(['csv', 'markdown', 'latex'])
    .conflicts('json');
}
