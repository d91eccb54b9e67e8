import { strToU8, zipSync } from 'fflate';
import { expect, it } from 'vitest';
import { unpackFiles } from './archives';
import { fileFromBytes, fileFromText } from './input-file';
import { readTexts } from './read-texts';

const read = async (...files) => readTexts(await unpackFiles(files), 'en', false);
const SENTENCES = ['Café & bar', 'It is open.', 'Come in.'];

const word = zipSync({
  '[Content_Types].xml': strToU8('<?xml version="1.0"?><Types/>'),
  'word/document.xml': strToU8(`<?xml version="1.0"?><w:document><w:body>
    <w:p><w:r><w:t>Café &amp; bar</w:t></w:r></w:p>
    <w:p><w:r><w:t>It is op</w:t></w:r> <w:del><w:r><w:delText>shut</w:delText></w:r></w:del>
      <w:r><w:t>en.</w:t><w:br/><w:t>Come in.</w:t></w:r></w:p></w:body></w:document>`),
});
const cues = SENTENCES.map((text, n) => `${n + 1}\n00:00:0${n},000 --> 00:00:0${n},900\n${text}\n\n`).join(
  '',
);

it.each([
  ['a.docx', word],
  [
    'a.html',
    '<!DOCTYPE html><title>No</title><h1>Caf&eacute; &amp; bar</h1><script>no()</script><p>It is\n<b>op</b>en. Come in.',
  ],
  ['crlf.txt', '\ufeffCafé & bar\r\nIt is open. Come in.\0\0\r\n\x1a'],
  ['utf-16.txt', Buffer.from('\ufeffCafé & bar\nIt is open. Come in.', 'utf16le')],
  ['utf-16.srt', Buffer.from(`\ufeff${cues}`, 'utf16le')],
  ['double-spaced.srt', cues.replaceAll('\n', '\n\n')],
])('reads %s', async (name, content) => {
  const { documents, notes } = await read(fileFromBytes(`texts/${name}`, Buffer.from(content)));
  expect(documents).toMatchObject([{ name, sentences: SENTENCES }]);
  expect(notes).toEqual([]);
});

it.each([
  ['{\\rtf1 Hello.}', 'it is RTF'],
  ['[Script Info]\nTitle: Hello.', 'SubStation'],
  ['<?xml version="1.0"?><s>Hello.</s>', 'it is XML'],
])('refuses %j, or leaves it out of a folder and says so', async (content, cause) => {
  const file = fileFromText('odd', content);
  await expect(read(file)).rejects.toThrow(cause);
  expect((await read({ ...file, found: true }, fileFromText('a', 'Hello.'))).notes[0]).toMatch('Left out');
});
