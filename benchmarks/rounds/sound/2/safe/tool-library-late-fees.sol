// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Tool lending with deposits. A borrower loses 5% of the deposit to the library per started
// late day, up to all of it. The trusted librarian attests hand-over and return.
contract ToolLibraryLateFees {
    struct Loan { address borrower; uint256 tool; uint256 dueAt; }

    uint256 public constant DEPOSIT = 0.2 ether;
    address public immutable librarian = msg.sender;
    uint256 public count;
    mapping(uint256 => Loan) public loans;
    mapping(address => uint256) public credit;

    function request(uint256 tool) external payable returns (uint256 id) {
        require(msg.value == DEPOSIT, "wrong deposit");
        id = ++count;
        loans[id] = Loan(msg.sender, tool, 0);
    }

    function cancel(uint256 id) external {
        require(loans[id].borrower == msg.sender && loans[id].dueAt == 0, "cannot cancel");
        delete loans[id];
        credit[msg.sender] += DEPOSIT;
    }

    function handOver(uint256 id) external {
        require(msg.sender == librarian, "not librarian");
        require(loans[id].borrower != address(0) && loans[id].dueAt == 0, "not requested");
        loans[id].dueAt = block.timestamp + 7 days;
    }

    function lateFee(uint256 id) public view returns (uint256) {
        uint256 dueAt = loans[id].dueAt;
        if (dueAt == 0 || block.timestamp <= dueAt) return 0;
        uint256 late = (block.timestamp - dueAt + 1 days - 1) / 1 days;
        return late >= 20 ? DEPOSIT : DEPOSIT * late / 20;
    }

    function closeLoan(uint256 id) external {
        require(msg.sender == librarian && loans[id].dueAt != 0, "cannot close");
        uint256 fee = lateFee(id);
        credit[loans[id].borrower] += DEPOSIT - fee;
        credit[librarian] += fee;
        delete loans[id];
    }

    function withdraw(address payable to) external {
        uint256 amount = credit[msg.sender];
        require(amount > 0 && to != address(0), "nothing to send");
        credit[msg.sender] = 0;
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
