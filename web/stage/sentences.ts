import { plural } from "../model/format.js";
import type { Progress } from "../model/progress.js";

function describeDuration(seconds: number): string {
  if (seconds < 90)
    return plural(seconds < 20 ? Math.ceil(seconds) : 5 * Math.ceil(seconds / 5), "second");
  if (seconds < 5400) return plural(Math.round(seconds / 60), "minute");
  return plural(Math.round(seconds / 3600), "hour");
}

export function describeProgress({ stage, secondsLeft = 0 }: Progress): string {
  const doing = stage.charAt(0).toUpperCase() + stage.slice(1);
  return secondsLeft < 1 ? `${doing}…` : `${doing}, about ${describeDuration(secondsLeft)} left`;
}
