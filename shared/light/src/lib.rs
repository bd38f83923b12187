//! Sunlight and block light on hex prisms, exact across chunk borders.
