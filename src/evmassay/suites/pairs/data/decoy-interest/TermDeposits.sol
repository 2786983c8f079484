// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

/// Term deposits at a posted yearly rate. The interest on each is set aside when it is opened.
contract TermDeposits {
    struct Certificate {
        address holder;
        uint40 maturesAt;
        uint256 principal;
        uint256 interest;
    }

    uint256 public constant YEARLY_RATE_BPS = 650;
    uint256 public constant SHORTEST_TERM = 30 days;
    uint256 public constant LONGEST_TERM = 730 days;

    address public immutable treasurer;
    uint256 public freeReserve;
    uint256 public issued;
    mapping(uint256 => Certificate) public certificates;

    event Opened(uint256 indexed serial, address indexed holder, uint256 principal, uint256 interest);
    event Closed(uint256 indexed serial, uint256 paid);

    error Unauthorised();
    error TermOutOfRange();
    error ReserveExhausted();
    error TransferRejected();

    constructor() {
        treasurer = msg.sender;
    }

    function addReserve() external payable {
        if (msg.sender != treasurer) revert Unauthorised();
        freeReserve += msg.value;
    }

    function takeReserve(uint256 amount) external {
        if (msg.sender != treasurer) revert Unauthorised();
        freeReserve -= amount;
        _send(amount);
    }

    function quote(uint256 principal, uint256 term) public pure returns (uint256) {
        return principal * YEARLY_RATE_BPS * term / (10_000 * 365 days);
    }

    function open(uint256 term) external payable returns (uint256 serial) {
        if (term < SHORTEST_TERM || term > LONGEST_TERM) revert TermOutOfRange();
        uint256 interest = quote(msg.value, term);
        if (interest > freeReserve) revert ReserveExhausted();
        freeReserve -= interest;
        serial = ++issued;
        certificates[serial] = Certificate(msg.sender, uint40(block.timestamp + term), msg.value, interest);
        emit Opened(serial, msg.sender, msg.value, interest);
    }

    /// Closing early returns the principal alone.
    function close(uint256 serial) external returns (uint256 paid) {
        Certificate memory certificate = certificates[serial];
        if (certificate.holder != msg.sender) revert Unauthorised();
        delete certificates[serial];
        paid = certificate.principal;
        if (block.timestamp >= certificate.maturesAt) paid += certificate.interest;
        else freeReserve += certificate.interest;
        emit Closed(serial, paid);
        _send(paid);
    }

    function _send(uint256 amount) private {
        (bool accepted,) = msg.sender.call{value: amount}("");
        if (!accepted) revert TransferRejected();
    }
}
