/** Why a call could not be made, or a device could not be used. The views put it into words. */
export type CallProblem =
  | { kind: 'insecure-page' | 'unsupported-browser' | 'offline' | 'in-another-call' | 'no-route' }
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
