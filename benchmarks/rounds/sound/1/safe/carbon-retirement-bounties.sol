// SPDX-License-Identifier: MIT
// Sponsors post ether bounties per tonne of carbon credits destroyed. Anyone may burn credits to earn them.
// The sponsor spends ether for a record only, and the credits are gone for good, by design.

pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract CarbonRetirementBounties {
    struct Bounty { address sponsor; uint256 perTonne; uint256 tonnes; }
    address private constant DEAD = address(0xdEaD);
    uint256 public constant TONNE = 1e18;
    IERC20 public immutable credits;
    Bounty[] public bounties;
    mapping(address => uint256) public retiredFor;
    uint256 private entered = 1;

    modifier lock() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 c) { credits = c; }

    function post(uint256 perTonne, uint256 tonnes) external payable lock returns (uint256) {
        require(msg.value > 0 && msg.value == perTonne * tonnes, "wrong funding");
        bounties.push(Bounty(msg.sender, perTonne, tonnes));
        return bounties.length - 1;
    }

    function retire(uint256 id, uint256 tonnes, uint256 minPay, address to) external lock {
        Bounty storage b = bounties[id];
        uint256 pay = tonnes * b.perTonne;
        require(tonnes > 0 && tonnes <= b.tonnes && pay >= minPay, "cannot retire");
        b.tonnes -= tonnes;
        retiredFor[b.sponsor] += tonnes;
        _pull(credits, tonnes * TONNE);
        _push(credits, DEAD, tonnes * TONNE);
        _send(to, pay);
    }

    function cancel(uint256 id, address to) external lock {
        Bounty memory b = bounties[id];
        require(msg.sender == b.sponsor, "not sponsor");
        delete bounties[id];
        _send(to, b.tonnes * b.perTonne);
    }

    function _send(address to, uint256 amount) private {
        require(to != address(0), "zero recipient");
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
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
