// Grades the submissions that have no result yet, in a cell for each core.

import { Cell } from "./cell.ts";
import type { Clerk } from "./clerk.ts";
import { Unanswered } from "./line.ts";

interface Job {
  exercise: number;
  work: unknown;
}

/** A cell that is ready for one exercise. */
interface Seat {
  open?: { cell: Cell; exercise: number; hints: boolean } | undefined;
}

export class Grading {
  done = 0;
  readonly count: number;
  /** What the instructor should know about the exercise. */
  readonly warnings = new Set<string>();
  private readonly seats: Seat[];
  private isStopped = false;

  constructor(
    private readonly clerk: Clerk,
    private readonly jobs: string[],
    private readonly onProgress: () => void,
  ) {
    this.count = jobs.length;
    const length = Math.min(navigator.hardwareConcurrency || 2, Math.ceil(jobs.length / 2));
    this.seats = Array.from({ length }, () => ({}));
  }

  /** It fails only if the exercise cannot be opened, or a result cannot be kept. */
  async run(): Promise<void> {
    const all = (): Promise<unknown> => Promise.all(this.seats.map((seat) => this.work(seat)));
    try {
      // A browser does not freeze a tab in the background while that holds a lock.
      await (navigator.locks?.request("grader desk", { mode: "shared" }, all) ?? all());
    } catch (error) {
      if (!this.isStopped) throw error;
    } finally {
      this.stop();
    }
  }

  stop(): void {
    this.isStopped = true;
    for (const seat of this.seats) seat.open?.cell.close();
  }

  private async work(seat: Seat): Promise<void> {
    for (let id = this.jobs.shift(); id && !this.isStopped; id = this.jobs.shift()) {
      const { answer: job } = await this.clerk.ask<Job | null>({ job: id });
      if (job) {
        const outcome = await this.grade(seat, job, true);
        if (this.isStopped) return;
        await this.clerk.ask({ graded: { job: id, outcome } });
      }
      this.done++;
      this.onProgress();
    }
  }

  private async grade(seat: Seat, job: Job, hints: boolean): Promise<object> {
    const cell = await this.cell(seat, job.exercise, hints);
    try {
      const { graded, isWorn } = await cell.grade(job.work);
      if (isWorn) this.vacate(seat);
      return { graded };
    } catch (error) {
      if (!(error instanceof Unanswered) || this.isStopped) throw error;
      this.vacate(seat);
      // The trouble may have come from an edit that was tried for a hint.
      if (hints) return this.grade(seat, job, false);
      return { ungraded: [error.why === "broken" ? "fault" : error.why, error.message] };
    }
  }

  private async cell(seat: Seat, exercise: number, hints: boolean): Promise<Cell> {
    if (seat.open?.exercise === exercise && seat.open.hints === hints) return seat.open.cell;
    this.vacate(seat);
    const { answer } = await this.clerk.ask({ exercise });
    if (this.isStopped) throw new Unanswered("stopped");
    const cell = new Cell();
    seat.open = { cell, exercise, hints };
    for (const warning of await cell.open(answer, hints)) this.warnings.add(warning);
    return cell;
  }

  private vacate(seat: Seat): void {
    seat.open?.cell.close();
    seat.open = undefined;
  }
}
