import { createHash } from 'node:crypto';
import { createServer } from 'node:http';
import { expect, it, onTestFinished } from 'vitest';
import { PinnedDownloads } from './pinned-downloads';

it('waits out a 429, and after a failure asks only for what it lacks', async () => {
  const refusals = { '/b': [429, 503], '/c': [403] };
  const asked = [];
  const server = createServer(({ url }, response) => {
    asked.push(url);
    response.writeHead(refusals[url]?.shift() ?? 200, { 'Retry-After': '0' }).end(url);
  });
  onTestFinished(() => void server.close());
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const files = ['/a', '/b', '/c'].map((path) => ({
    url: `http://127.0.0.1:${server.address().port}${path}`,
    bytes: 2,
    sha256: createHash('sha256').update(path).digest('hex'),
  }));

  const downloads = new PinnedDownloads();
  await expect(downloads.fetchAll(files)).rejects.toThrow(/c: the server answered 403.*are kept/);
  expect(asked.splice(0).sort()).toEqual(['/a', '/b', '/b', '/b', '/c']);
  expect((await downloads.fetchAll(files)).map(({ name }) => name)).toEqual(['a', 'b', 'c']);
  expect(asked).toEqual(['/c']);
});
