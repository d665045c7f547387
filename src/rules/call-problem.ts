import { problemCode, type Problem } from './problem.ts';

/** The `errorCode`s of a call that cannot be made or joined. */
export const CallRefusal = {
  Full: 200_010,
  InAnotherCall: 200_011,
  AnsweredElsewhere: 200_012,
  Over: 200_013,
  NumberForbidden: 200_014,
  NoGateway: 200_015,
  DialLimit: 200_016,
  NotCallable: 200_017,
} as const;

/** Why a call could not be made, or a device could not be used. The views put it into words. */
export type CallProblem =
  | { kind: 'insecure-page' | 'unsupported-browser' | 'offline' | 'in-another-call' | 'no-route' | 'over' }
  /** What would stand in the way of a message too. */
  | { kind: 'chat'; problem: Problem }
  | { kind: 'permission-refused' | 'no-device' | 'device-busy'; source: 'microphone' | 'camera' | 'screen' }
  /** `errorCode` is the server's, and 0 with `status` if no answer came. */
  | { kind: 'refused'; status: number; errorCode: number; detail: string };

/** From the name of the error that the browser gave for a capture. */
export function captureProblem(source: 'microphone' | 'camera' | 'screen', errorName: unknown): CallProblem {
  if (errorName === 'NotAllowedError' || errorName === 'SecurityError')
    return { kind: 'permission-refused', source };
  const isMissing = errorName === 'NotFoundError' || errorName === 'OverconstrainedError';
  return { kind: isMissing ? 'no-device' : 'device-busy', source };
}

const CODES = {
  'in-another-call': CallRefusal.InAnotherCall,
  over: CallRefusal.Over,
  'insecure-page': 200_020,
  'unsupported-browser': 200_021,
  'permission-refused': 200_022,
  'no-device': 200_023,
  'device-busy': 200_024,
  'no-route': 200_025,
};

export function callProblemCode(problem: CallProblem): number {
  if (problem.kind === 'chat') return problemCode(problem.problem);
  if (problem.kind === 'offline') return problemCode({ kind: 'unreachable' });
  if (problem.kind !== 'refused') return CODES[problem.kind];
  return Object.values(CallRefusal).find((code) => code === problem.errorCode) ?? problemCode(problem);
}
