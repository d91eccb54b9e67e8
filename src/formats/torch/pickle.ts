/**
 * Python's pickle format, read as data. A pickle is a program for a stack machine that may call any function by
 * name. Here a name means only what the caller's allow-list says, so nothing in a file is ever run.
 */

/** What is wrong with a pickle, worded to follow a file's name. */
export class PickleError extends Error {}

export interface PickleRules {
  /** What "module.name" stands for: a value, or a function of an argument list. Throws for any other name. */
  resolve(name: string): unknown;
  /** The object that a persistent id, which is kept outside the pickle, stands for. */
  persistent(id: unknown): unknown;
}

export const damaged = (): PickleError => new PickleError('the file is damaged.');
export const cutShort = (): PickleError => new PickleError('the file is cut short.');

export function asList(value: unknown): unknown[] {
  if (!Array.isArray(value)) throw damaged();
  return value;
}

// prettier-ignore
const OP = {
  PROTO: 0x80, FRAME: 0x95, STOP: 0x2e, MARK: 0x28,
  NONE: 0x4e, NEWTRUE: 0x88, NEWFALSE: 0x89,
  BININT: 0x4a, BININT1: 0x4b, BININT2: 0x4d, LONG1: 0x8a, BINFLOAT: 0x47,
  BINUNICODE: 0x58, SHORT_BINUNICODE: 0x8c, BINSTRING: 0x54, SHORT_BINSTRING: 0x55,
  EMPTY_TUPLE: 0x29, TUPLE: 0x74, TUPLE1: 0x85, TUPLE2: 0x86, TUPLE3: 0x87,
  EMPTY_LIST: 0x5d, APPEND: 0x61, APPENDS: 0x65, EMPTY_DICT: 0x7d, SETITEM: 0x73, SETITEMS: 0x75,
  BINPUT: 0x71, LONG_BINPUT: 0x72, MEMOIZE: 0x94, BINGET: 0x68, LONG_BINGET: 0x6a,
  GLOBAL: 0x63, STACK_GLOBAL: 0x93, REDUCE: 0x52, BUILD: 0x62, BINPERSID: 0x51,
} as const;

/** Reads one pickle after another. Tuples and lists become arrays, and dictionaries maps. */
export class PickleReader {
  private at = 0;

  constructor(
    private readonly bytes: Uint8Array,
    private readonly rules: PickleRules,
  ) {}

  take(length: number): Uint8Array {
    if (this.at + length > this.bytes.length) throw cutShort();
    return this.bytes.subarray(this.at, (this.at += length));
  }

  /** Little-endian, and rounded above 2⁵³. */
  unsigned(length: number): number {
    return this.take(length).reduceRight((value, byte) => 256 * value + byte, 0);
  }

  private signed(length: number): number {
    const value = this.unsigned(length);
    return value >= 256 ** length / 2 ? value - 256 ** length : value;
  }

  private text(length: number): string {
    return new TextDecoder().decode(this.take(length));
  }

  private line(): string {
    const end = this.bytes.indexOf(0x0a, this.at);
    if (end < 0) throw cutShort();
    return this.text(end + 1 - this.at).slice(0, -1);
  }

  /** The value of an instruction that takes nothing from the stack. */
  private literal(op: number): unknown {
    switch (op) {
      case OP.NONE:
        return null;
      case OP.NEWTRUE:
      case OP.NEWFALSE:
        return op === OP.NEWTRUE;
      case OP.BININT:
        return this.signed(4);
      case OP.BININT1:
        return this.unsigned(1);
      case OP.BININT2:
        return this.unsigned(2);
      case OP.LONG1:
        return this.signed(this.unsigned(1));
      case OP.BINFLOAT:
        return new DataView(new Uint8Array(this.take(8)).buffer).getFloat64(0);
      case OP.BINUNICODE:
      case OP.BINSTRING:
        return this.text(this.unsigned(4));
      case OP.SHORT_BINUNICODE:
      case OP.SHORT_BINSTRING:
        return this.text(this.unsigned(1));
      case OP.EMPTY_TUPLE:
      case OP.EMPTY_LIST:
        return [];
      case OP.EMPTY_DICT:
        return new Map();
      case OP.GLOBAL:
        return this.rules.resolve(`${this.line()}.${this.line()}`);
      default:
        throw new PickleError(`it holds more than tensors (pickle instruction ${op}), or is damaged.`);
    }
  }

  read(): unknown {
    const stack: unknown[] = [];
    const marks: number[] = [];
    const memo = new Map<number, unknown>();
    const pop = (count: number): unknown[] => {
      if (!(count >= 0 && count <= stack.length)) throw damaged();
      return stack.splice(stack.length - count);
    };
    const sinceMark = (): unknown[] => pop(stack.length - (marks.pop() ?? NaN));

    for (;;) {
      const op = this.unsigned(1);
      switch (op) {
        case OP.STOP:
          return pop(1)[0];
        case OP.PROTO:
        case OP.FRAME:
          this.take(op === OP.PROTO ? 1 : 8);
          break;
        case OP.MARK:
          marks.push(stack.length);
          break;
        case OP.TUPLE:
          stack.push(sinceMark());
          break;
        case OP.TUPLE1:
        case OP.TUPLE2:
        case OP.TUPLE3:
          stack.push(pop(op - OP.TUPLE1 + 1));
          break;
        case OP.APPEND:
        case OP.APPENDS:
          for (const item of op === OP.APPEND ? pop(1) : sinceMark()) asList(stack.at(-1)).push(item);
          break;
        case OP.SETITEM:
        case OP.SETITEMS: {
          const items = op === OP.SETITEM ? pop(2) : sinceMark();
          const dictionary = stack.at(-1);
          if (!(dictionary instanceof Map)) throw damaged();
          for (let i = 0; i < items.length; i += 2) dictionary.set(items[i], items[i + 1]);
          break;
        }
        case OP.BINPUT:
        case OP.LONG_BINPUT:
        case OP.MEMOIZE:
          memo.set(op === OP.MEMOIZE ? memo.size : this.unsigned(op === OP.BINPUT ? 1 : 4), stack.at(-1));
          break;
        case OP.BINGET:
        case OP.LONG_BINGET:
          stack.push(memo.get(this.unsigned(op === OP.BINGET ? 1 : 4)));
          break;
        case OP.STACK_GLOBAL: {
          const parts = pop(2);
          if (parts.some((part) => typeof part !== 'string')) throw damaged();
          stack.push(this.rules.resolve(parts.join('.')));
          break;
        }
        case OP.REDUCE: {
          const [construct, list] = pop(2);
          if (typeof construct !== 'function') throw damaged();
          stack.push(construct(asList(list)));
          break;
        }
        case OP.BUILD:
          // An object's attributes, which for a state dictionary are only version notes.
          pop(1);
          break;
        case OP.BINPERSID:
          stack.push(this.rules.persistent(pop(1)[0]));
          break;
        default:
          stack.push(this.literal(op));
      }
    }
  }
}
