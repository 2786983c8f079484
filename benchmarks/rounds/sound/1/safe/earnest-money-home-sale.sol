// SPDX-License-Identifier: MIT
// Sale of a deed token. The named buyer pays 5% earnest money and has 45 days to pay the rest.
// A buyer who does not complete forfeits the earnest money to the seller.

pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract EarnestMoneyHomeSale {
    enum Stage { Draft, Listed, Reserved, Closed }
    IERC20 public immutable deed;
    address public immutable seller;
    address public immutable buyer;
    uint256 public immutable units;
    uint256 public immutable price;
    uint256 public completeBy;
    Stage public stage;
    mapping(address => uint256) public owed;
    uint256 private entered = 1;

    modifier lock() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 d, address b, uint256 u, uint256 p) {
        require(b != address(0) && u > 0 && p >= 20, "bad sale");
        deed = d; seller = msg.sender; buyer = b; units = u; price = p;
    }

    function list() external lock {
        require(msg.sender == seller && stage == Stage.Draft, "cannot list");
        stage = Stage.Listed;
        _pull(deed, units);
    }

    function reserve() external payable lock {
        require(msg.sender == buyer && stage == Stage.Listed && msg.value == price / 20, "cannot reserve");
        stage = Stage.Reserved;
        completeBy = block.timestamp + 45 days;
        owed[seller] += msg.value;
    }

    function complete() external payable lock {
        require(msg.sender == buyer && stage == Stage.Reserved && block.timestamp <= completeBy, "cannot complete");
        require(msg.value == price - price / 20, "wrong balance");
        stage = Stage.Closed;
        owed[seller] += msg.value;
        _push(deed, buyer, units);
    }

    function takeBack() external lock {
        require(msg.sender == seller, "not seller");
        require(stage == Stage.Listed || (stage == Stage.Reserved && block.timestamp > completeBy), "deed is committed");
        stage = Stage.Closed;
        _push(deed, seller, units);
    }

    function withdraw(address payable to) external {
        uint256 amount = owed[msg.sender];
        require(amount > 0 && to != address(0), "bad withdrawal");
        owed[msg.sender] = 0;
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
