// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Tokens are assumed not to rebase; deposits that arrive short are rejected.
interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

// Fixed-term savings cohort. Savers who leave early lose 10%; those who stay share the penalties.
// Entry closes before any penalty can arise, and the last saver to leave takes what remains.
contract PatienceSavingsCohort {
    IERC20 public immutable token;
    uint256 public immutable entryEnds;
    uint256 public immutable matures;
    uint256 public totalSaved;
    uint256 public penalties;
    mapping(address => uint256) public saved;
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 token_) {
        token = token_;
        entryEnds = block.timestamp + 14 days;
        matures = block.timestamp + 194 days;
    }

    function save(uint256 amount) external nonReentrant {
        require(block.timestamp < entryEnds && amount > 0, "cannot save");
        saved[msg.sender] += amount;
        totalSaved += amount;
        _pull(token, amount);
    }

    function leave(uint256 minOut) external nonReentrant {
        uint256 principal = saved[msg.sender];
        require(principal > 0, "nothing saved");
        uint256 out = principal;
        if (block.timestamp >= matures || principal == totalSaved) {
            uint256 bonus = penalties * principal / totalSaved;
            penalties -= bonus;
            out += bonus;
        } else if (block.timestamp >= entryEnds) {
            uint256 penalty = (principal + 9) / 10;
            penalties += penalty;
            out -= penalty;
        }
        require(out >= minOut, "below minimum");
        saved[msg.sender] = 0;
        totalSaved -= principal;
        _push(token, msg.sender, out);
    }

    function _pull(IERC20 t, uint256 amount) private {
        if (amount == 0) return;
        uint256 held = t.balanceOf(address(this));
        _call(t, abi.encodeCall(IERC20.transferFrom, (msg.sender, address(this), amount)));
        require(t.balanceOf(address(this)) == held + amount, "inexact transfer");
    }

    function _push(IERC20 t, address to, uint256 amount) private {
        if (amount > 0) _call(t, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function _call(IERC20 t, bytes memory data) private {
        (bool ok, bytes memory ret) = address(t).call(data);
        require(ok && (ret.length == 0 ? address(t).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
    }
}
