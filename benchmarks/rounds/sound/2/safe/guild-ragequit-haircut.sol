// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Tokens are assumed not to rebase; deposits that arrive short are rejected.
interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

// Closed guild treasury. Donors give tokens to the fixed membership. A member who quits before
// the wind-up date loses 15% of the fair share to those who stay. No shares are ever minted later.
contract GuildRagequitHaircut {
    IERC20 public immutable token;
    uint256 public immutable windUp;
    uint256 public totalShares;
    mapping(address => uint256) public shares;
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 token_, address[] memory members) {
        require(members.length > 0, "no members");
        token = token_;
        windUp = block.timestamp + 730 days;
        for (uint256 i; i < members.length; i++) {
            require(members[i] != address(0) && shares[members[i]] == 0, "bad member");
            shares[members[i]] = 1;
        }
        totalShares = members.length;
    }

    function donate(uint256 amount) external nonReentrant {
        require(totalShares > 0, "dissolved");
        _pull(token, amount);
    }

    function exitValue(address member) public view returns (uint256 value) {
        if (shares[member] == 0) return 0;
        value = token.balanceOf(address(this)) / totalShares;
        if (block.timestamp < windUp && totalShares > 1) value = value * 85 / 100;
    }

    function ragequit(uint256 minOut) external nonReentrant {
        require(shares[msg.sender] > 0, "not a member");
        uint256 out = exitValue(msg.sender);
        require(out >= minOut, "below minimum");
        shares[msg.sender] = 0;
        totalShares--;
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
