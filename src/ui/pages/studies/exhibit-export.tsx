import { PictureExport, TableExport } from '../../charts/ExportMenu';
import type { Actions } from '../../report/Results';

export const exhibitExport: Actions = (exhibit) =>
  'rows' in exhibit ? (
    <TableExport table={exhibit} />
  ) : (
    // Loaded on demand, since it brings React's server renderer.
    <PictureExport
      title={exhibit.title}
      svg={async () => (await import('../../report/figure-files')).figureSvg(exhibit)}
      csv={async () => (await import('../../report/figure-files')).figureCsv(exhibit)}
    />
  );
