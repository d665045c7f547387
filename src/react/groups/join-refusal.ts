import { msg } from '@lit/localize';
import { Refused, type RequestFailure } from '../../rules/failure.ts';
import { ActionCode } from '../../rules/problem.ts';
import { causeText } from '../kit/cause-text.ts';
import type { ProblemText } from '../problem-text.ts';

/** Why a link does not let the user in, for the view and for `swc-error`. */
export function joinRefusal(failure: RequestFailure): ProblemText & { code: number } {
  const say = (
    title: string,
    detail: string,
    code: number = ActionCode.Join,
  ): ProblemText & { code: number } => ({ title, detail, code });
  if (failure.errorCode === Refused.JoiningDisabled)
    return say(
      msg('Joining is turned off'),
      msg('Ask an admin of the group to turn it on.'),
      ActionCode.JoiningDisabled,
    );
  if (failure.status === 404)
    return say(msg('This link doesn’t work'), msg('It may have been revoked. Ask for a new one.'));
  if (failure.status === 403)
    return say(msg('You were removed from this group'), msg('To come back, ask an admin for a new link.'));
  if (failure.status === 409)
    return say(msg('This group is full'), msg('You can join once someone has left.'));
  return say(msg('Couldn’t join the group'), causeText(failure));
}
