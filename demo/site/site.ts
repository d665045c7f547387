interface Chat extends HTMLElement {
  show(): unknown;
  send(text: string): unknown;
}

/** Opens the launcher's chat, and puts the question to Sprout if there is one. */
async function ask(question: string | undefined): Promise<void> {
  await customElements.whenDefined('swc-chat');
  const chat = document.querySelector<Chat>('swc-chat[launcher]');
  await chat?.show();
  if (question) await chat?.send(question);
}

for (const button of document.querySelectorAll<HTMLElement>('[data-ask]')) {
  button.addEventListener('click', () => void ask(button.dataset.ask));
}
