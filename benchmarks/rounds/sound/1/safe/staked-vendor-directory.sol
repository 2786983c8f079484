// SPDX-License-Identifier: MIT
// Vendors stake tokens to be listed; anyone may challenge with an equal stake and a curator decides.
// The loser forfeits their stake to the winner. An undecided challenge is returned after 10 days.

pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract StakedVendorDirectory {
    struct Entry { bytes32 profile; address challenger; uint256 ruleBy; uint256 exitAt; }
    IERC20 public immutable token;
    address public immutable curator;
    uint256 public immutable stake;
    mapping(address => Entry) public entries;
    mapping(address => uint256) public credit;
    uint256 private entered = 1;

    modifier lock() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 t, uint256 s) {
        require(s > 0, "zero stake");
        token = t; curator = msg.sender; stake = s;
    }

    function list(bytes32 profile) external lock {
        require(profile != 0 && entries[msg.sender].profile == 0, "cannot list");
        entries[msg.sender].profile = profile;
        _pull(token, stake);
    }

    function challenge(address vendor, bytes32 profile) external lock {
        Entry storage e = entries[vendor];
        require(profile != 0 && e.profile == profile && e.challenger == address(0), "cannot challenge");
        require(msg.sender != vendor && (e.exitAt == 0 || block.timestamp < e.exitAt), "not allowed");
        e.challenger = msg.sender;
        e.ruleBy = block.timestamp + 10 days;
        _pull(token, stake);
    }

    function decide(address vendor, bool keep) external lock {
        Entry storage e = entries[vendor];
        address challenger = e.challenger;
        require(challenger != address(0), "no challenge");
        e.challenger = address(0);
        if (block.timestamp >= e.ruleBy) {
            credit[challenger] += stake;
            return;
        }
        require(msg.sender == curator, "not curator");
        if (keep) {
            credit[vendor] += stake;
        } else {
            delete entries[vendor];
            credit[challenger] += 2 * stake;
        }
    }

    function delist() external lock {
        Entry storage e = entries[msg.sender];
        require(e.profile != 0, "not listed");
        if (e.exitAt == 0) {
            e.exitAt = block.timestamp + 7 days;
            return;
        }
        require(block.timestamp >= e.exitAt && e.challenger == address(0), "wait");
        delete entries[msg.sender];
        credit[msg.sender] += stake;
    }

    function collect() external lock {
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        _push(token, msg.sender, amount);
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
