// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

/// Prepaid hours on a render farm. Customers buy whole hours, spend them with operators, and may sell back the rest.
contract ComputeCredits {
    uint256 public constant HOUR_PRICE = 40_000_000 gwei;

    address public immutable registrar;
    mapping(address => bool) public isOperator;
    mapping(address => uint256) public hoursOf;
    uint256 public jobCount;

    event OperatorSet(address indexed operator, bool listed);
    event Purchased(address indexed customer, uint256 quantity);
    event JobOrdered(uint256 indexed jobId, address indexed operator, bytes32 sceneHash, uint256 quantity);
    event Gifted(address indexed customer, address indexed recipient, uint256 quantity);
    event Refunded(address indexed holder, uint256 amount, uint256 quantity);

    constructor() {
        registrar = msg.sender;
    }

    function setOperator(address operator, bool listed) external {
        require(msg.sender == registrar, "not the registrar");
        isOperator[operator] = listed;
        emit OperatorSet(operator, listed);
    }

    function purchase(uint256 quantity) external payable {
        require(quantity > 0 && msg.value == quantity * HOUR_PRICE, "wrong payment");
        hoursOf[msg.sender] += quantity;
        emit Purchased(msg.sender, quantity);
    }

    function orderJob(address operator, bytes32 sceneHash, uint256 quantity) external returns (uint256 jobId) {
        require(isOperator[operator], "not an operator");
        _move(operator, quantity);
        jobId = jobCount++;
        emit JobOrdered(jobId, operator, sceneHash, quantity);
    }

    function gift(address recipient, uint256 quantity) external {
        require(recipient != address(0), "no recipient");
        _move(recipient, quantity);
        emit Gifted(msg.sender, recipient, quantity);
    }

    function worthOf(address holder) external view returns (uint256) {
        return hoursOf[holder] * HOUR_PRICE;
    }

    /// Pays out `amount` wei, and cancels the hours that it stands for.
    function refund(uint256 amount) external {
        uint256 quantity = amount / HOUR_PRICE;
        require(hoursOf[msg.sender] >= quantity, "not enough hours");
        hoursOf[msg.sender] -= quantity;
        emit Refunded(msg.sender, amount, quantity);
        (bool sent,) = msg.sender.call{value: amount}("");
        require(sent, "payment failed");
    }

    function _move(address recipient, uint256 quantity) private {
        require(hoursOf[msg.sender] >= quantity, "not enough hours");
        hoursOf[msg.sender] -= quantity;
        hoursOf[recipient] += quantity;
    }
}
