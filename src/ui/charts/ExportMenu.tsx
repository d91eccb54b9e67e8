import type { ReactElement } from 'react';
import { Menu, MenuItem, MenuTrigger, Popover } from 'react-aria-components';
import { Button } from '../components/Button';
import { download } from '../download';
import { useAction } from '../hooks';

export interface ExportChoice {
  label: string;
  extension: string;
  content: () => string | Promise<Blob>;
}

export function fileStem(title: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['segue'];
  return words.join('-').slice(0, 80);
}

/** Spreadsheets take a file without a byte-order mark to be in a legacy encoding. */
function marked(text: string, extension: string): string {
  return extension === 'csv' && /\P{ASCII}/u.test(text) ? `\ufeff${text}` : text;
}

export function ExportMenu({ title, choices }: { title: string; choices: ExportChoice[] }): ReactElement {
  const save = useAction(async ({ extension, content }: ExportChoice) => {
    const made = await content();
    download(`${fileStem(title)}.${extension}`, typeof made === 'string' ? marked(made, extension) : made);
  });
  return (
    <>
      {save.error && (
        <span role="alert" className="field-error">
          The file could not be made: {save.error}
        </span>
      )}
      <MenuTrigger>
        <Button size="small" variant="quiet" aria-label={`Export ${title}`}>
          Export <span className="chevron" aria-hidden />
        </Button>
        <Popover className="popover" placement="bottom end" offset={4}>
          <Menu className="options">
            {choices.map((choice) => (
              <MenuItem key={choice.label} className="option" onAction={() => save.run(choice)}>
                {choice.label}
              </MenuItem>
            ))}
          </Menu>
        </Popover>
      </MenuTrigger>
    </>
  );
}
