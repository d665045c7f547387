import { backoffMs, type BackoffCurve } from '../../src/rules/backoff.ts';
import { page, showScreen } from './parts/page.ts';
import { beginSession, fetchToken, isSessionOver } from './parts/session.ts';
import { runWorkspace } from './parts/workspace.ts';

const RETRY_CURVE: BackoffCurve = { factor: 2, maxMs: 10_000, jitter: 0.2 };

function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

function showForm(problem = ''): void {
  showScreen('signIn');
  page.problem.textContent = problem;
  page.name.focus();
}

async function work(): Promise<void> {
  if ((await runWorkspace()) === 'ended') return showForm('You have been signed out.');
  showForm();
  // Only the server can end the cookie's session, and on a shared computer it matters if it did not.
  if (!(await fetchToken().then(() => false, isSessionOver))) {
    page.problem.textContent =
      'The server did not confirm the sign-out. Once it can be reached, reload this page and sign out again.';
  }
}

async function signIn(): Promise<void> {
  page.problem.textContent = '';
  page.submit.disabled = true;
  try {
    await beginSession(page.name.value.trim(), page.password.value);
  } catch (error) {
    page.problem.textContent = messageOf(error);
    page.password.focus();
    page.password.select();
    return;
  } finally {
    page.submit.disabled = false;
  }
  page.form.reset();
  await work();
}

async function resume(attempt: number): Promise<void> {
  try {
    await fetchToken();
  } catch (error) {
    if (isSessionOver(error)) return showForm();
    page.status.textContent = `${messageOf(error)} Trying again…`;
    setTimeout(() => void resume(attempt + 1), backoffMs(attempt, RETRY_CURVE, Math.random()));
    return;
  }
  await work();
}

page.form.addEventListener('submit', (event) => {
  event.preventDefault();
  void signIn();
});
void resume(0);
