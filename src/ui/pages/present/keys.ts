export type Command = 'next' | 'previous' | 'reset' | 'fullScreen' | 'larger' | 'smaller' | 'leave';

export const KEY_HELP: [keys: string[], meaning: string][] = [
  [['←', '→'], 'Previous and next scene. A clicker works too.'],
  [['R'], 'Reset the scene'],
  [['−', '+'], 'Smaller and larger type'],
  [['F'], 'Full screen'],
  [['Esc'], 'Leave the text box, then the talk'],
];

/** A clicker sends these, and must work wherever the focus is. */
const ALWAYS: Record<string, Command> = { PageDown: 'next', PageUp: 'previous' };

const UNLESS_TYPING: Record<string, Command> = {
  ArrowRight: 'next',
  ArrowLeft: 'previous',
  r: 'reset',
  R: 'reset',
  f: 'fullScreen',
  F: 'fullScreen',
  '+': 'larger',
  '=': 'larger',
  '-': 'smaller',
  Escape: 'leave',
};

const TEXT_BOX = 'textarea, input:not([type=radio], [type=checkbox])';

/** What a key asks for. Escape in a text box only leaves the box, so that the other keys work again. */
export function commandOf(event: KeyboardEvent): Command | 'stopTyping' | undefined {
  const target = event.target as Element;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (target.closest('[role=dialog], [role=listbox]')) return;
  if (!target.matches(TEXT_BOX)) return ALWAYS[event.key] ?? UNLESS_TYPING[event.key];
  return event.key === 'Escape' ? 'stopTyping' : ALWAYS[event.key];
}
