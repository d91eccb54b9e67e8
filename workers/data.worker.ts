import '../src/base/no-eval';
import { createBundleApi } from '../src/jobs/bundle-api';
import { createCorpusToolsApi } from '../src/jobs/corpus-tools/api';
import { createImportApi } from '../src/jobs/import/api';
import { createLabApi } from '../src/jobs/lab-api';
import { createLibraryApi } from '../src/jobs/library-api';
import { createModelsApi } from '../src/jobs/models-api';
import { createReportApi } from '../src/jobs/report/api';
import { createStudiesApi } from '../src/jobs/studies-api';
import { exposeApi } from '../src/ui/workers/protocol';
import { openLibrary } from './library';

const library = openLibrary();

// Flat objects of async functions. An argument may be a callback or an AbortSignal, but not hold one.
const api = {
  ...createLibraryApi(library),
  ...createLabApi(library),
  ...createImportApi(library),
  ...createModelsApi(library),
  ...createCorpusToolsApi(library),
  ...createReportApi(library),
  ...createBundleApi(library),
  ...createStudiesApi(library),
};
export type DataApi = typeof api;

exposeApi(api);

// If storage is unavailable, the page's first call reports it.
library.storage.sweep().catch(() => {});
