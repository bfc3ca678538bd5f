//! What happens where shots meet walls and bodies.
