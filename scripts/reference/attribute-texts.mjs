/** What the manual and editors say of each attribute. Links start from docs/. */
export const ATTRIBUTE_TEXTS = {
  server: "The server's address. Default: where `swc.js` came from.",
  'bot-id': 'The bot to chat with: a GUID.',
  'contact-id': 'The person to chat with: a user name.',
  'contact-email': 'The same, by e-mail address.',
  'thread-id': 'A group that the user is in: `19:…@thread.skype`.',
  'join-link': "A group's join link, or its code. Someone who is not a member is offered to join.",
  'phone-number':
    'A number to [call](calls.md), with its country code. A chat shows its calls, and has no composer.',
  'target-id': 'Any of these but an address, [told apart by its form](#ids).',
  token: '[Signs the page in](signing-in.md). Set as a property, it never appears in the DOM.',
  partner: "A provider's id. The [sign-in popup](signing-in.md#the-popup) then offers that one alone.",
  tenant: 'Makes a guest a visitor of that tenant.',
  theme: '`auto` (default, follows the system), `light` or `dark`.',
  locale:
    "The page's [language](languages.md), such as `de` or `pt-BR`. Default: `swc-locale` in the address, `<html lang>`, or the browser's.",
  transport: '`auto` (default: the socket, else long poll), `socket` or `poll`.',
  variant: '`bubbles` (default) or `compact`.',
  heading: 'Replaces the name in the header.',
  avatar: 'The address of a picture for the header and the other party.',
  'title-color': "The header's text: any CSS colour, and the `#` may be left out.",
  'title-background': "The header's background. On its own, it makes the text black or white to suit.",
  prefill: 'Text that an empty composer starts with.',
  payload:
    'JSON or text that a [bot](bots.md#data-to-and-from-the-page) receives when the conversation opens. The property also takes an object.',
  'input-placeholder': "Replaces the composer's hint.",
  'privacy-uri': 'Adds a Privacy link below the composer.',
  'tou-uri': 'Adds a Terms link.',
  provider: 'A label for [telemetry](telemetry.md): who brought the visitor.',
  source: 'A label for telemetry: where on the site.',
  'correlation-id': 'A label for telemetry: your own id for the visit.',
  'platform-feature':
    '`dynamics`: a message with no mention, quote or emoticon is sent as plain `Text`, so it has no markdown; and someone removed from a group sees the line that says so, with the input disabled.',
  'platform-id':
    'Names the host application in telemetry and in the `ClientInfo` of each request but the first check of a `token`: `912` (default), or one of `915` to `935`, which are yours to assign.',
  environment:
    '`live` (default) or `qa`. It chooses the [configuration](telemetry.md#remote-configuration) and the telemetry file.',
  launcher: 'A floating button and panel.',
  open: 'Whether the panel is open. The element keeps it up to date.',
  'force-authentication': 'Makes no guest: without a token or an account, the widget asks for sign-in.',
  'skype-only': 'The same.',
  'guest-only': 'Uses no account or token: the user is always a guest.',
  'disable-input': 'Takes the composer away. `send()` still works.',
  'disable-sending-emoticons':
    "Takes the [picker](emoticons.md) away, and sends shortcuts as text. Others' emoticons still show.",
  'disable-sounds': 'No chime with [notifications](notifications.md), and no ringing with calls.',
  'disable-files':
    "Takes the attach button away, and takes no dropped or pasted file. Others' files still show.",
  'hide-header': "Takes a chat's header away, with its buttons.",
  closable: 'Gives an inline chat a close button. That and `hide()` set `hidden`, and `show()` takes it off.',
  'disable-inout-animation': 'The panel opens and closes at once.',
  'enable-participants-control':
    'True when absent. `"false"` takes away the header\'s panel of members or contact details.',
  'enable-calling': "Puts voice and video call buttons in a chat's header.",
  'calling-only': 'Makes a chat a call screen, with no transcript or composer.',
  video: 'A call from the button, or from `call()`, starts with the camera on.',
  'force-frame': "Runs all the page's elements in [frames](frames.md), until the page is left.",
};
