// SPDX-License-Identifier: MIT
// Sybil resistance by sacrifice: users burn tokens for a score that halves every 180 days,
// or burn twice as much to lower someone else's. Burned tokens are lost for good, on purpose.

pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract BurnForReputation {
    struct Score { uint256 points; uint256 epoch; }
    address private constant DEAD = address(0xdEaD);
    IERC20 public immutable token;
    uint256 public totalBurned;
    mapping(address => Score) private scores;

    event Scored(address indexed by, address indexed who, uint256 newScore);
    uint256 private entered = 1;

    modifier lock() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 t) { token = t; }

    function scoreOf(address who) public view returns (uint256) {
        return scores[who].points >> (block.timestamp / 180 days - scores[who].epoch);
    }

    function endorse(address who, uint256 points) external lock {
        require(who != address(0) && points > 0, "bad endorsement");
        _apply(who, scoreOf(who) + points, points);
    }

    function denounce(address who, uint256 points) external lock {
        uint256 current = scoreOf(who);
        require(points > 0 && points <= current, "bad denouncement");
        _apply(who, current - points, 2 * points);
    }

    function _apply(address who, uint256 score, uint256 burn) private {
        scores[who] = Score(score, block.timestamp / 180 days);
        totalBurned += burn;
        _pull(token, burn);
        _push(token, DEAD, burn);
        emit Scored(msg.sender, who, score);
    }

    // Only plain, non-rebasing tokens are supported; short deliveries are rejected.
    function _pull(IERC20 t, uint256 amount) private {
        uint256 held = t.balanceOf(address(this));
        _call(t, abi.encodeCall(IERC20.transferFrom, (msg.sender, address(this), amount)));
        require(t.balanceOf(address(this)) == held + amount, "short delivery");
    }

    function _push(IERC20 t, address to, uint256 amount) private {
        if (amount > 0) _call(t, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function _call(IERC20 t, bytes memory data) private {
        (bool ok, bytes memory ret) = address(t).call(data);
        require(ok && (ret.length == 0 ? address(t).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
    }
}
