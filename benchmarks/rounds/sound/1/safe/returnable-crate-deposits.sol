// SPDX-License-Identifier: MIT
// Buyers pay a deposit per crate. Whoever brings a crate to the trusted depot gets that deposit,
// so collectors gain what careless buyers lose. Deposits unclaimed after a year fund a clean-up.

pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract ReturnableCrateDeposits {
    IERC20 public immutable token;
    address public immutable depot;
    address public immutable cleanUp;
    uint256 public immutable deposit;
    uint256[] public returnBy;
    mapping(address => uint256) public credit;

    event Issued(uint256 indexed crate, address indexed buyer);
    uint256 private entered = 1;

    modifier lock() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 t, address fund, uint256 d) {
        require(fund != address(0) && d > 0, "bad terms");
        token = t; depot = msg.sender; cleanUp = fund; deposit = d;
    }

    function takeCrate() external lock returns (uint256 crate) {
        crate = returnBy.length;
        returnBy.push(block.timestamp + 365 days);
        _pull(token, deposit);
        emit Issued(crate, msg.sender);
    }

    function scanReturn(uint256 crate, address bringer) external lock {
        require(msg.sender == depot && bringer != address(0), "bad scan");
        require(block.timestamp < returnBy[crate], "not outstanding");
        returnBy[crate] = 0;
        credit[bringer] += deposit;
    }

    function abandon(uint256 crate) external lock {
        require(returnBy[crate] != 0 && block.timestamp >= returnBy[crate], "not abandoned");
        returnBy[crate] = 0;
        credit[cleanUp] += deposit;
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
