//! A Lua state that can reach nothing outside itself, and can neither run nor grow for ever.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::{Duration, Instant};

use mlua::chunk::ChunkMode;
use mlua::state::GcMode;
use mlua::{Function, HookTriggers, Lua, LuaOptions, ObjectLike, StdLib, Table, VmState};

use super::explain::fault;
use crate::model::msg;

pub const MEMORY: usize = 32 << 20;
const MOST_INSTRUCTIONS: u32 = 5_000_000;
/// One instruction may copy or compare megabytes, so a count alone does not bound the time.
const LONGEST: Duration = Duration::from_secs(5);
/// Sound scripts are done with fewer.
const LABORIOUS_INSTRUCTIONS: u32 = 10_000;
/// The instructions between looks at the clock: usually, and while a string could be very long.
const USUAL_STRIDE: u32 = 1_000;
const SHORT_STRIDE: u32 = 10;
const ROOM_FOR_LONG_STRINGS: usize = 3 << 20;

/// What the running call has used of its allowance.
#[derive(Default)]
struct Meter {
    stride: Cell<u32>,
    instructions: Cell<u32>,
    time: Cell<Duration>,
    last_look: Cell<Option<Instant>>,
}

impl Meter {
    fn tick(&self) -> mlua::Result<VmState> {
        self.instructions.set(self.instructions.get() + self.stride.get());
        let now = Instant::now();
        if let Some(last) = self.last_look.replace(Some(now)) {
            // One long gap may be the computer's pause, and no fault of the script.
            self.time.set(self.time.get() + (now - last).min(LONGEST * 2 / 3));
        }
        if self.time.get() > LONGEST || self.instructions.get() > MOST_INSTRUCTIONS {
            return Err(fault(msg!("script.loops")));
        }
        Ok(VmState::Continue)
    }

    fn suit_stride_to_memory(self: &Rc<Self>, lua: &Lua) -> mlua::Result<()> {
        let stride =
            if lua.used_memory() > ROOM_FOR_LONG_STRINGS { SHORT_STRIDE } else { USUAL_STRIDE };
        if self.stride.replace(stride) == stride {
            return Ok(());
        }
        let meter = Rc::clone(self);
        lua.set_global_hook(HookTriggers::new().every_nth_instruction(stride), move |_, _| {
            meter.tick()
        })
    }
}

pub struct Sandbox {
    pub lua: Lua,
    /// The scripts' globals.
    pub world: Table,
    pub freeze: Function,
    /// The `__newindex` of whatever is read-only.
    pub refuse_writing: Function,
    log: Table,
    is_logging: Cell<bool>,
    gate: Function,
    /// What the guards in a pack's files call.
    guard: Table,
    /// What `print` has written since it was last taken.
    pub printed: Rc<RefCell<Vec<String>>>,
    meter: Rc<Meter>,
}

impl Sandbox {
    pub fn new() -> mlua::Result<Self> {
        let lua = Lua::new_with(StdLib::MATH | StdLib::STRING | StdLib::TABLE, LuaOptions::new())?;
        let meter = Rc::<Meter>::default();
        meter.suit_stride_to_memory(&lua)?;
        let metered = Rc::clone(&meter);
        let on_collection =
            lua.create_function(move |lua, ()| metered.suit_stride_to_memory(lua))?;
        // Otherwise only garbage would hold it, and the first collection would destroy it.
        lua.set_named_registry_value("on_collection", &on_collection)?;
        let (world, freeze, refuse_writing, log, gate, guard) =
            lua.load(include_str!("sandbox.lua")).set_name("=sandbox").call(on_collection)?;
        lua.set_memory_limit(MEMORY)?;
        // Nearly all that scripts make is a list that lives for one step.
        lua.gc_set_mode(GcMode::Generational(Default::default()));

        Ok(Self {
            lua,
            world,
            freeze,
            refuse_writing,
            log,
            is_logging: Cell::new(false),
            gate,
            guard,
            printed: Rc::default(),
            meter,
        })
    }

    pub fn call_only_when_logging(&self, function: &str) -> mlua::Result<()> {
        self.gate.call(function)
    }

    pub fn set_logging(&self, is_kept: bool) -> mlua::Result<()> {
        if self.is_logging.replace(is_kept) == is_kept {
            Ok(())
        } else {
            self.log.raw_set("is_kept", is_kept)
        }
    }

    /// Gives the scripts their whole allowance again.
    pub fn renew_allowance(&self) {
        self.meter.instructions.set(0);
        self.meter.time.set(Duration::ZERO);
        self.meter.last_look.set(None);
    }

    pub fn has_laboured(&self) -> bool {
        self.meter.instructions.get() >= LABORIOUS_INSTRUCTIONS || self.meter.time.get() > LONGEST
    }

    pub fn run_file(&self, name: &str, source: &str) -> mlua::Result<()> {
        self.renew_allowance();
        let chunk = self.lua.load(source).set_name(format!("={name}")).set_mode(ChunkMode::Text);
        chunk.set_environment(self.world.clone()).call(&self.guard)
    }

    /// Runs code whose closures outlive it, and then freezes all that they hold.
    pub fn making_closures<T>(&self, make: impl FnOnce() -> mlua::Result<T>) -> mlua::Result<T> {
        self.guard.call_function::<()>("begin", ())?;
        let made = make();
        self.renew_allowance();
        self.guard.call_function::<()>("finish", ()).and(made)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_clock_is_read_more_often_while_a_string_is_very_long() {
        let sandbox = Sandbox::new().unwrap();
        assert_eq!(sandbox.meter.stride.get(), USUAL_STRIDE);
        let grow = "local long = 'a' for _ = 1, 23 do long = long .. long end";
        sandbox.run_file("grow.lua", grow).unwrap();
        assert_eq!(sandbox.meter.stride.get(), SHORT_STRIDE);
    }
}
