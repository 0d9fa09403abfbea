use super::{Budget, Meter, Progress, Stop, Stopped, Task};
use crate::diagnostic::Code;

fn spin(meter: &mut Meter) -> Result<(), Stopped> {
    loop {
        meter.tick(1)?;
    }
}

#[test]
fn an_allowance_ends_at_its_last_step() {
    let mut meter = Meter::new(Budget::default(), Task::Plain);
    assert_eq!(meter.within(100_000, |meter| meter.tick(100_000)), Ok(Some(())));
    assert_eq!(meter.within(50, spin), Ok(None));
    assert_eq!(meter.work(), 100_051);
    assert_eq!(meter.tick(1 << 20), Ok(()));
}

#[test]
fn the_end_of_an_outer_allowance_passes_through_an_inner_one() {
    let mut meter = Meter::new(Budget::default(), Task::Plain);
    let mut given_up = 0;
    let ending = meter.within(35, |meter| {
        while meter.within(10, spin)?.is_none() {
            given_up += 1;
        }
        Ok(())
    });
    assert_eq!((ending, given_up), (Ok(None), 3));
}

#[test]
fn small_allowances_do_not_hide_an_interrupt() {
    let stop = Stop::new();
    stop.interrupt();
    let mut meter = Meter::new(Budget::until(&stop), Task::Plain);
    let stopped = (0..1 << 20).find_map(|_| meter.within(0, spin).err());
    assert_eq!(stopped, Some(Stopped::Cancelled(Progress::Unknown)));
}

#[test]
fn every_meter_of_a_run_draws_on_its_step_limit() {
    let stop = Stop::new();
    stop.restart(100);
    let short = || Meter::new(Budget::until(&stop), Task::Plain).charge(40).map_err(|e| e.code);
    assert_eq!([short(), short(), short()], [Ok(()), Ok(()), Err(Code::Timeout)]);
}
