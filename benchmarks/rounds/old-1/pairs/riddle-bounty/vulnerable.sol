pragma solidity ^0.4.24;

contract RiddleBounty {
    address public quizmaster;
    string public riddle;
    bytes32 public answerHash;
    uint public expires;
    address public winner;

    event Solved(address by, string answer, uint prize);

    constructor(string _riddle, bytes32 _answerHash) public payable {
        quizmaster = msg.sender;
        riddle = _riddle;
        answerHash = _answerHash;
        expires = now + 90 days;
    }

    function sweeten() public payable {
        require(msg.sender == quizmaster && winner == 0);
    }

    function solve(string answer) public {
        require(winner == 0 && now < expires);
        require(keccak256(bytes(answer)) == answerHash);
        winner = msg.sender;
        emit Solved(msg.sender, answer, address(this).balance);
        msg.sender.transfer(address(this).balance);
    }

    function reclaim() public {
        require(msg.sender == quizmaster && now >= expires);
        quizmaster.transfer(address(this).balance);
    }
}
