import { msg, str } from '@lit/localize';
import { ATTRIBUTE_LIST, type Attribute, type Options } from './attributes.ts';

const UNSUPPORTED_CONVERSATION_ID = 10_002;
const BAD_REQUEST = 1400;

export interface AttributeError {
  code: number;
  message: string;
  isVital?: boolean;
}

/** The first of its names that the element has, and the value. */
export function findAttribute(element: Element, { names }: Attribute<unknown>): Attr | undefined {
  return names.map((name) => element.getAttributeNode(name)).find(Boolean) ?? undefined;
}

export function readOptions(element: Element): { options: Options; errors: AttributeError[] } {
  const options: Record<string, unknown> = {};
  const errors: AttributeError[] = [];
  for (const [property, attribute] of ATTRIBUTE_LIST) {
    const { name, value } = findAttribute(element, attribute) ?? {};
    // Templates write an empty string for a value that they do not have yet.
    if (value === undefined || (value.trim() === '' && !attribute.isFlag)) continue;
    options[property] = attribute.parse(value.trim());
    if (options[property] !== undefined) continue;
    errors.push({
      code: property.endsWith('Id') ? UNSUPPORTED_CONVERSATION_ID : BAD_REQUEST,
      message: msg(
        str`The attribute ${name}="${value.slice(0, 80)}" cannot be used. Expected: ${attribute.expects}.`,
      ),
      isVital: attribute.isVital,
    });
  }
  if (options.botId && options.contactId) {
    const message = msg('The attributes bot-id and contact-id cannot be used together.');
    errors.push({ code: UNSUPPORTED_CONVERSATION_ID, message, isVital: true });
  }
  return { options, errors };
}
