// SPDX-License-Identifier: MIT
// Writers lock ether and sell call options for a token premium. A holder who exercises gains
// the upside at the writer's cost; one who does not loses the premium.

pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract CoveredEtherCalls {
    struct Call { address writer; address holder; uint256 size; uint256 strike; uint256 premium; uint256 expiry; }
    IERC20 public immutable usd;
    Call[] public calls;
    mapping(address => uint256) public proceeds;
    uint256 private entered = 1;

    modifier lock() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 t) { usd = t; }

    function write(uint256 strike, uint256 premium, uint256 expiry) external payable lock returns (uint256) {
        require(msg.value > 0 && strike > 0 && premium > 0 && expiry > block.timestamp, "bad terms");
        calls.push(Call(msg.sender, address(0), msg.value, strike, premium, expiry));
        return calls.length - 1;
    }

    function buy(uint256 id, uint256 deadline) external lock {
        Call storage c = calls[id];
        require(c.holder == address(0) && block.timestamp < c.expiry && block.timestamp <= deadline, "unavailable");
        c.holder = msg.sender;
        proceeds[c.writer] += c.premium;
        _pull(usd, c.premium);
    }

    function exercise(uint256 id, address to) external lock {
        Call memory c = calls[id];
        require(msg.sender == c.holder && block.timestamp < c.expiry, "cannot exercise");
        delete calls[id];
        proceeds[c.writer] += c.strike;
        _pull(usd, c.strike);
        _send(to, c.size);
    }

    function reclaim(uint256 id, address to) external lock {
        Call memory c = calls[id];
        require(msg.sender == c.writer && (c.holder == address(0) || block.timestamp >= c.expiry), "cannot reclaim");
        delete calls[id];
        _send(to, c.size);
    }

    function takeProceeds() external lock {
        uint256 amount = proceeds[msg.sender];
        proceeds[msg.sender] = 0;
        _push(usd, msg.sender, amount);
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
