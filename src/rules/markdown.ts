import { Lexer, Tokenizer, getDefaults, type MarkedToken, type Token, type Tokens } from 'marked';
import { linkBareHosts, pastBareHost } from './bare-hosts.ts';
import { isSafeLink } from './protocol-tags.ts';
import { MAX_MARKUP_DEPTH } from './markup.ts';
import { element, type RichNode } from './rich-node.ts';

/** Short rows are padded, so a little text can ask for a great many cells. */
const MAX_TABLE_CELLS = 2000;
/** The lexer's time grows with the square of these. They bound one paragraph or line, or the like in all. */
const MAX_MARKERS = 2000;
const MAX_LINE_LENGTH = 8000;

/** Markdown as it suits a chat, where people type things that a document would read as markup. */
class ChatTokenizer extends Tokenizer {
  /** `a <b && c> d` is text. */
  override html(): undefined {}
  override tag(): undefined {}
  /** `[note]: later` would vanish as a link's definition. */
  override def(): undefined {}
  /** Leading spaces do not make code, nor a line of dashes a heading. */
  override code(): undefined {}
  override lheading(): undefined {}

  /** A table would drop the cells that its heading has no column for. */
  override table(source: string): Tokens.Table | undefined {
    const lines = this.rules.block.table.exec(source)?.[0].split('\n') ?? [];
    const [columns = 0, ...rows] = lines.map(
      (line) =>
        line
          .trim()
          .replace(/^\||\\.|\|$/g, '')
          .split('|').length,
    );
    const fits = columns * rows.length <= MAX_TABLE_CELLS && rows.every((cells) => cells <= columns);
    return fits ? super.table(source) : undefined;
  }

  /** Masked text, such as `#### ####` or `### is the code`, is no heading. */
  override heading(source: string): Tokens.Heading | undefined {
    return /^ *#+ .*##|^ *###.*$/.test(source) ? undefined : super.heading(source);
  }

  /** The markers in `example.com/_a_` are part of the address. */
  override inlineText(source: string): Tokens.Text {
    const raw = source.slice(0, pastBareHost(source, super.inlineText(source)?.raw.length ?? 1));
    return { type: 'text', raw, text: raw };
  }

  /** `>:(` is a face. */
  override blockquote(source: string): Tokens.Blockquote | undefined {
    return /^ {0,3}> /.test(source) ? super.blockquote(source) : undefined;
  }
}

function unlinked(nodes: RichNode[]): RichNode[] {
  return nodes.flatMap((node) => {
    if (typeof node === 'string') return node;
    return node.href ? node.children : { ...node, children: unlinked(node.children) };
  });
}

function link(href: string, children: RichNode[], raw: string): RichNode {
  return isSafeLink(href) ? { ...element('a', children.length > 0 ? children : [href]), href } : raw;
}

/** People start their code on the fence's own line, where markdown expects only a language's name. */
function codeBlock({ lang = '', text, raw }: Tokens.Code): RichNode {
  if (!text) return element('p', [raw]);
  return element('pre', [/^[\w+#-]*$/.test(lang) ? text : `${lang}\n${text}`]);
}

function list(token: Tokens.List, depth: number): RichNode {
  const [only, ...others] = token.items;
  // "23. Mai passt" is a sentence, and a lone "-" or "+" is an answer.
  if (only && others.length === 0 && depth === 0 && (token.ordered || only.text.trim() === '')) {
    const marker = /^\s*\S+ ?/.exec(only.raw)?.[0] ?? '';
    return element('p', [marker, ...convert(only.tokens, depth + 1)]);
  }
  const items = token.items.map((item) => element('li', convert(item.tokens, depth + 1)));
  const numbers = token.items.map((item) => parseInt(item.raw, 10));
  // Numbers show as typed, unless they are all the same, which is markdown's way to ask for counting.
  const asTyped = new Set(numbers).size > 1;
  return token.ordered
    ? element(
        'ol',
        items.map((item, index) => ({
          ...item,
          value: asTyped ? numbers[index] : Number(token.start) + index,
        })),
      )
    : element('ul', items);
}

function table(token: Tokens.Table, depth: number): RichNode {
  const row = (cells: Tokens.TableCell[]): RichNode =>
    element(
      'tr',
      cells.map((cell) => ({
        ...element(cell.header ? 'th' : 'td', convert(cell.tokens, depth + 1)),
        align: cell.align ?? undefined,
      })),
    );
  return element('table', [element('thead', [row(token.header)]), element('tbody', token.rows.map(row))]);
}

function convertToken(token: MarkedToken, depth: number): RichNode | RichNode[] {
  const inner = (): RichNode[] => convert(('tokens' in token && token.tokens) || [], depth + 1);
  switch (token.type) {
    case 'space':
      return [];
    case 'text':
      return token.tokens ? inner() : linkBareHosts(token.raw);
    case 'escape':
      return token.text;
    case 'paragraph':
      return element('p', inner());
    case 'strong':
    case 'em':
      return element(token.type, inner());
    // "5~10 or 20~30" gives ranges.
    case 'del':
      return token.raw.startsWith('~~') ? element('del', inner()) : ['~', ...inner(), '~'];
    case 'heading':
    case 'blockquote':
      return token.text.trim() ? element(token.type, inner()) : element('p', [token.raw]);
    case 'br':
      return element('br');
    case 'hr':
      return element('hr');
    case 'codespan':
      return element('code', [token.text]);
    case 'code':
      return codeBlock(token);
    case 'link':
      return link(token.href, unlinked(inner()), token.raw);
    // A picture from elsewhere would tell its host who read the message, so it is a link.
    case 'image':
      return link(token.href, token.text ? [token.text] : [], token.raw);
    case 'checkbox':
      return token.checked ? '☑ ' : '☐ ';
    case 'list':
      return list(token, depth);
    case 'table':
      return table(token, depth);
    default:
      return token.raw;
  }
}

function convert(tokens: Token[], depth: number): RichNode[] {
  if (depth > MAX_MARKUP_DEPTH) return tokens.map((token) => token.raw);
  return (tokens as MarkedToken[]).flatMap((token) => convertToken(token, depth));
}

function isTooCostly(text: string): boolean {
  const exceed = (parts: string[], limit: number): boolean =>
    parts.reduce((sum, part) => sum + part.length ** 2, 0) > limit ** 2;
  const markers = text.split('\n\n').map((paragraph) => paragraph.replace(/[^*_~`[\]()<>\\]/g, ''));
  return exceed(markers, MAX_MARKERS) || exceed(text.split('\n'), MAX_LINE_LENGTH);
}

/** GitHub-flavoured markdown with line breaks. `inline` reads emphasis and links but no blocks. */
export function parseMarkdown(text: string, mode: 'blocks' | 'inline'): RichNode[] {
  if (isTooCostly(text)) return [text];
  const lexer = new Lexer({ ...getDefaults(), breaks: true, tokenizer: new ChatTokenizer() });
  try {
    return convert(mode === 'blocks' ? lexer.lex(text) : lexer.inlineTokens(text), 0);
  } catch {
    // Thousands of nested markers overflow the lexer's stack. The text is still worth showing.
    return [text];
  }
}
