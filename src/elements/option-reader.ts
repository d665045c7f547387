import type { ValueRule } from './attribute-values.ts';
import { fire } from './events.ts';
import { unusable, type AttributeError } from './read-options.ts';

/** Reads the options of an exported function, whose keys may be in any letter case. */
export class OptionReader<Options> {
  private readonly values: Map<string, unknown>;
  private readonly errors: AttributeError[] = [];

  constructor(given: unknown) {
    this.values = new Map(Object.entries(Object(given)).map(([key, value]) => [key.toLowerCase(), value]));
  }

  get(name: keyof Options & string): unknown {
    return this.values.get(name.toLowerCase()) ?? undefined;
  }

  /** As with an attribute, the text "false" is false. */
  flag(name: keyof Options & string): boolean {
    return Boolean(this.get(name)) && String(this.get(name)).trim().toLowerCase() !== 'false';
  }

  required<T>(name: keyof Options & string, rule: ValueRule<T>, value = this.get(name)): T | undefined {
    const text = typeof value === 'string' || typeof value === 'number' ? String(value).trim() : '';
    const parsed = text === '' ? undefined : rule.parse(text);
    if (parsed === undefined) this.errors.push(unusable(name, text, rule));
    return parsed;
  }

  optional<T>(name: keyof Options & string, rule: ValueRule<T>): T | undefined {
    return (this.get(name) ?? '') === '' ? undefined : this.required(name, rule);
  }

  /** Raises `swc-error` for each unusable value, and returns whether the request can still be carried out. */
  finish(): boolean {
    for (const { code, message } of this.errors)
      fire(document.documentElement, 'swc-error', { code, message });
    return !this.errors.some((error) => error.isVital);
  }
}
