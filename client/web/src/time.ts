/** A frame's seconds, or 0 if its clock went back or gave no number, as a timer's first reading can. */
export const passed = (seconds: number): number => (seconds > 0 && seconds < Infinity ? seconds : 0);
