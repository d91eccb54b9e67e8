/** Markup that stands for a character gives that character, and a target that is no translation is no reference. */
import { expect, it } from 'vitest';
import { readPairs } from '../../../testing/samples';

const tmx = (text) =>
  `<tmx><tu><tuv xml:lang="en"><seg>${text}</seg></tuv><tuv xml:lang="de"><seg>x</seg></tuv></tu></tmx>`;
const xliff1 = (units) => `<xliff><file source-language="en" target-language="de">${units}</file></xliff>`;
const xliff2 = (unit) => `<xliff srcLang="en" trgLang="de"><file><unit>${unit}</unit></file></xliff>`;
const pairsOf = async (text) => (await readPairs({ a: text })).flat();

it.each([
  ['one<ph type="lb"/>two', 'one two'],
  ['one<br/>two', 'one two'],
  ['one <ph>&lt;br/&gt;</ph> two', 'one two'],
  ['one<ph>\\line </ph>two<ut>\\tab</ut>three', 'one two three'],
  ['one<ph>&lt;w:br/&gt;</ph>two<ph>\\n</ph>three', 'one two three'],
  ['one<ept i="1">&lt;/li&gt;</ept><bpt i="2">&lt;li&gt;</bpt>two', 'one two'],
  ['caf<ph>&amp;eacute;</ph><ph>\\emdash </ph>5<ph>&amp;nbsp;</ph>km', 'café—5\xa0km'],
  ['<bpt i="1">&lt;b&gt;</bpt>un<ept i="1">&lt;/b&gt;</ept><hi>tied</hi>', 'untied'],
  ['<bpt i="1">&lt;pre&gt;</bpt>a<ph>{\\pard <sub>A footnote.</sub>}</ph>b', 'ab'],
  ['caf&eacute;&#x1F;&#55357;&#56832; &amp;nbsp;', 'café\x1f😀 &nbsp;'],
  ['<![CDATA[a < b]]> &#x26; c', 'a < b & c'],
])('TMX: %s', async (markup, text) => {
  expect(await pairsOf(tmx(markup))).toEqual([[text, 'x']]);
});

it.each([
  ['one<x id="1" ctype="lb"/>two<ph id="2" ctype="x-tab"/>three', 'one two three'],
  ['one<x id="1" equiv-text="&lt;br/&gt;"/>two<x id="2" equiv-text="&#10;"/>three', 'one two three'],
  ['one<x id="1" equiv-text="–"/>two<x id="2" equiv-text="{{ name }}"/>', 'one–two'],
  ['<g id="1" ctype="bold">un</g>tied<mrk mtype="x-sdl-deleted"> laces</mrk>', 'untied'],
])('XLIFF 1.2: %s', async (markup, text) => {
  expect(
    await pairsOf(xliff1(`<trans-unit><source>${markup}</source><target>x</target></trans-unit>`)),
  ).toEqual([[text, 'x']]);
});

it.each([
  ['one<ph id="1" type="fmt" subType="xlf:lb"/>two', 'one two'],
  ['one<ph id="1" dataRef="d1"/>two<ph id="2" equiv="-"/>three', 'one two-three'],
  ['one<cp hex="000B"/>two <pc id="1">un</pc><sm id="2"/>tied', 'one two untied'],
])('XLIFF 2: %s', async (markup, text) => {
  const data = '<originalData><data id="d1">&lt;br></data></originalData>';
  expect(
    await pairsOf(xliff2(`${data}<segment><source>${markup}</source><target>x</target></segment>`)),
  ).toEqual([[text, 'x']]);
});

it('an XLIFF target that awaits translation is no reference', async () => {
  const unit = (state, text) =>
    `<trans-unit><source>Open</source><target state="${state}">${text}</target></trans-unit>`;
  const units = [
    unit('needs-translation', 'Open'),
    unit('new', 'Open'),
    unit('new', 'Öffnen'),
    unit('final', 'Open'),
  ];
  expect((await pairsOf(xliff1(units.join('')))).map(([, target]) => target)).toEqual([
    '',
    '',
    'Öffnen',
    'Open',
  ]);
  const segment = (state) => `<segment state="${state}"><source>Open</source><target>Open</target></segment>`;
  expect(await pairsOf(xliff2(segment('initial') + segment('final')))).toEqual([
    ['Open', ''],
    ['Open', 'Open'],
  ]);
});

it("an XLIFF's files in other languages stay apart", async () => {
  const file = (language, text) =>
    `<file source-language="en" target-language="${language}"><trans-unit><source>Yes</source><target>${text}</target></trans-unit></file>`;
  const files = { a: `<xliff>${file('de', 'Ja')}${file('fr', 'Oui')}</xliff>` };
  await expect(readPairs(files)).rejects.toThrow('several pairs of languages: en-de, en-fr');
  expect(await readPairs(files, { languages: { source: 'en', target: 'fr' } })).toEqual([[['Yes', 'Oui']]]);
});
