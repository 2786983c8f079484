// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

/// Who runs the shop. A change of hands takes a step by each side.
abstract contract Managed {
    address public merchant = msg.sender;
    address public nominee;

    event MerchantChanged(address indexed merchant);

    error Forbidden(address caller);

    function nominate(address candidate) external {
        _mustBe(merchant);
        nominee = candidate;
    }

    function takeOver() external {
        _mustBe(nominee);
        merchant = nominee;
        delete nominee;
        emit MerchantChanged(merchant);
    }

    function _mustBe(address expected) internal view {
        if (msg.sender != expected) revert Forbidden(msg.sender);
    }
}

/// Takes payments for a web shop. Customers may undo a payment until the day after the one it was made on.
contract Checkout is Managed {
    uint256 public constant TRADING_DAY = 24 hours;

    mapping(uint256 day => uint256) public takings;
    mapping(uint256 day => mapping(address customer => mapping(bytes32 basket => uint256))) public paid;

    event Paid(address indexed customer, bytes32 indexed basket, uint256 day, uint256 amount);
    event Undone(address indexed customer, bytes32 indexed basket, uint256 amount);
    event Swept(address indexed to, uint256 amount);

    error TooLate();
    error NotSent();

    function today() public view returns (uint256) {
        return block.timestamp / TRADING_DAY;
    }

    function pay(bytes32 basket) external payable returns (uint256 day) {
        day = today();
        paid[day][msg.sender][basket] += msg.value;
        takings[day] += msg.value;
        emit Paid(msg.sender, basket, day, msg.value);
    }

    function undo(uint256 day, bytes32 basket) external {
        if (today() > day + 1) revert TooLate();
        uint256 amount = paid[day][msg.sender][basket];
        delete paid[day][msg.sender][basket];
        takings[day] -= amount;
        emit Undone(msg.sender, basket, amount);
        _send(msg.sender, amount);
    }

    function sweep(address to) external {
        uint256 amount = _releasable();
        emit Swept(to, amount);
        _send(to, amount);
    }

    function _releasable() private view returns (uint256) {
        _mustBe(merchant);
        return address(this).balance - takings[today()] - takings[today() - 1];
    }

    function _send(address to, uint256 amount) private {
        (bool sent,) = to.call{value: amount}("");
        if (!sent) revert NotSent();
    }
}
