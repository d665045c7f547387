/** What a transcript and a preview draw of calls. Each is small, so they come as one file. */
export { CallLineView, CallWords } from './call-line-view.tsx';
export { RecordingView } from './recording-view.tsx';
