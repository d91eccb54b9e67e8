/** One revision of a model on the hub: which files it has, and what each must be. */
import { listFiles, modelInfo } from '@huggingface/hub';
import { z } from 'zod';
import { collect } from '../../base/collections';
import { CONFIG } from '../weights/transformers-folder';
import { Interrupted, Setback, type Attempt, type HubClient } from './client';

export interface RemoteFile {
  path: string;
  url: string;
  size?: number;
  /** The SHA-256 of a large file, or Git's SHA-1 of a small one. */
  hash?: string;
}

export interface Revision {
  /** Empty for a mirror that cannot list them. */
  listed: RemoteFile[];
  find(path: string): Promise<RemoteFile | undefined>;
}

const sha1 = z.hash('sha1');
const sha256 = z.hash('sha256');
const listingSchema = z.array(
  z.object({
    type: z.string(),
    path: z.string(),
    size: z.number().int().min(0),
    oid: sha1.optional().catch(undefined),
    // The hash of a gated model's file is hidden from those who may not read it.
    lfs: z.object({ oid: sha256.optional().catch(undefined) }).nullish(),
  }),
);

const fileUrl = ({ origin }: HubClient, name: string, revision: string, path: string): string =>
  `${origin}/${name}/resolve/${revision}/${encodeURIComponent(path)}`;

export function refusal({ host }: HubClient, name: string, path: string, status: number): Interrupted {
  if (![401, 403, 404].includes(status))
    return new Interrupted(`${host} answered ${status} when asked for ${path}.`);
  if (path !== CONFIG) return new Interrupted(`${host} does not give out ${path} of ${name} (${status}).`);
  return new Interrupted(
    `${host} has no public model called ${name}, or does not give it out (${status}). Check the name. A private or gated model needs the command line, and a token in HF_TOKEN.`,
  );
}

/** Undefined where the hub's API does not answer for this name. */
async function list(client: HubClient, name: string, attempt: Attempt): Promise<RemoteFile[] | undefined> {
  const subject = `the files of ${name}`;
  const fetch: typeof globalThis.fetch = async (url, init) => {
    const response = await attempt.request(String(url), subject, init);
    // Read here, so that a broken connection is not taken for a missing API.
    const body = await response.arrayBuffer().catch(() => {
      throw new Setback(`The list of ${subject} broke off.`);
    });
    return new Response(body, { status: response.status, headers: [...response.headers] });
  };
  const hub = { hubUrl: client.origin, fetch };
  try {
    const { sha } = await modelInfo({ ...hub, name, revision: 'main', additionalFields: ['sha'] });
    const revision = sha1.parse(sha);
    const entries = listingSchema.parse(
      await collect(listFiles({ ...hub, repo: { type: 'model', name }, revision })),
    );
    return entries
      .filter(({ type }) => type === 'file')
      .map(({ path, size, oid, lfs }) => ({
        ...{ path, size, hash: lfs ? lfs.oid : oid },
        url: fileUrl(client, name, revision, path),
      }));
  } catch (error) {
    if (error instanceof Setback) throw error;
    return undefined;
  }
}

/** A mirror may serve only the files. Its headers then tell what they can, as the hub's own do. */
function unlisted(client: HubClient, name: string): Revision {
  let revision: string | undefined;
  async function find(path: string): Promise<RemoteFile | undefined> {
    const url = (): string => fileUrl(client, name, revision ?? 'main', path);
    const ask = (redirect: RequestRedirect): Promise<Response> =>
      client.persist(({ request }) => request(url(), path, { method: 'HEAD', redirect }));
    // The hash comes with the redirect, and the size with what it leads to.
    const first = await ask('manual');
    const last = first.ok || first.status >= 400 ? first : await ask('follow');
    if (last.status === 404 && path !== CONFIG) return undefined;
    if (!last.ok) throw refusal(client, name, path, last.status);
    const commit = sha1.safeParse(first.headers.get('x-repo-commit')).data;
    revision ??= commit;
    const tag = first.headers.get('x-linked-etag') ?? (commit && first.headers.get('etag'));
    return {
      path,
      url: url(),
      size: plainLength(last),
      hash: sha256.safeParse(tag?.replace(/^W\/|"/g, '')).data,
    };
  }
  return { listed: [], find };
}

/** The length of an answer's content, where it is told. A page of another origin cannot see that it is compressed. */
export function plainLength({ headers, type }: Response): number | undefined {
  return (
    (type !== 'cors' && !headers.has('content-encoding') && Number(headers.get('content-length'))) ||
    undefined
  );
}

export async function openRevision(client: HubClient, name: string): Promise<Revision> {
  const listed = await client.persist((attempt) => list(client, name, attempt));
  if (!listed) return unlisted(client, name);
  return { listed, find: async (path) => listed.find((file) => file.path === path) };
}
