/** Safari ends a composition first, and then sends the key that ended it with this code. */
const INPUT_METHOD_KEY_CODE = 229;

export function isForInputMethod({ isComposing, keyCode }: KeyboardEvent): boolean {
  return isComposing || keyCode === INPUT_METHOD_KEY_CODE;
}
