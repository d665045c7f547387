/** Resolves to whether it worked. A page that is not secure, or a frame without the permission, has only the older way. */
export async function copyText(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const fill = (event: ClipboardEvent): void => {
      event.clipboardData?.setData('text/plain', text);
      event.preventDefault();
    };
    document.addEventListener('copy', fill);
    const isCopied = document.execCommand('copy');
    document.removeEventListener('copy', fill);
    return isCopied;
  }
}
